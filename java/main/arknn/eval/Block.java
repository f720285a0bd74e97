package arknn.eval;

import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * The next steps of a run, worked out before the learner's clock starts. Where a block ends changes
 * no step and no order.
 */
public final class Block {
  /**
   * A row to predict or to train on.
   *
   * @param number the row's place in the stream, from 0
   * @param lag 1 more than the rows whose labels were on their way when it was predicted
   * @param forecast where the prediction goes; null if the step is to train
   * @param labelled whether a step to train on this row comes at any time
   */
  public record Step(long number, Row row, int lag, Forecast forecast, boolean labelled) {}

  private final List<Step> steps = new ArrayList<>();
  private final List<Step> predictions = new ArrayList<>();
  private final List<Forecast> forecasts = new ArrayList<>();

  private final Schema schema;

  Block(Schema schema) {
    this.schema = schema;
  }

  int labelCount() {
    return schema.labelCount();
  }

  void clear() {
    steps.clear();
    predictions.clear();
  }

  void addPrediction(long number, Row row, int lag, boolean labelled) {
    if (predictions.size() == forecasts.size()) {
      forecasts.add(new Forecast(0));
    }
    Forecast forecast = forecasts.get(predictions.size());
    forecast.widen(Math.max(schema.labelCount(), row.labels().count()));
    Step step = new Step(number, row, lag, forecast, labelled);
    predictions.add(step);
    steps.add(step);
  }

  void addTraining(Step step) {
    steps.add(step);
  }

  public List<Step> steps() {
    return steps;
  }

  /** The steps that predict, which are the stream's next rows. */
  public List<Step> predictions() {
    return predictions;
  }
}

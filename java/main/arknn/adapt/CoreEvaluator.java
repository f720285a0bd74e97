package arknn.adapt;

import arknn.data.Forecast;
import arknn.metrics.Scoreboard;
import arknn.metrics.View;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import com.yahoo.labs.samoa.instances.Prediction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import moa.core.Example;
import moa.core.Measurement;
import moa.core.ObjectRepository;
import moa.evaluation.MultiTargetPerformanceEvaluator;
import moa.options.AbstractOptionHandler;
import moa.tasks.TaskMonitor;

/** The base of our multi-label MOA evaluators: a subclass picks the view and names the columns. */
public abstract class CoreEvaluator extends AbstractOptionHandler
    implements MultiTargetPerformanceEvaluator {
  private static final long serialVersionUID = 1L;

  // A copy starts empty: MOA copies an evaluator only as a pattern for new ones.
  private transient Layout layout;
  private transient InstanceReader reader;
  private transient Forecast forecast;
  private transient Scoreboard board;
  private transient View view;

  protected abstract View addView(Scoreboard board);

  /** The values to report under each column's name, in order. */
  protected abstract Map<String, Double> columns(Map<String, Double> metrics);

  @Override
  protected void prepareForUseImpl(TaskMonitor monitor, ObjectRepository repository) {
    reset();
  }

  @Override
  public void reset() {
    view = null;
  }

  @Override
  public void addResult(Example<Instance> example, Prediction prediction) {
    Instance instance = example.getData();
    if (view == null) {
      layout = new Layout((InstancesHeader) instance.dataset(), true);
      reader = new InstanceReader(layout);
      forecast = new Forecast(layout.labelCount());
      board = new Scoreboard(layout.labelCount(), true);
      view = addView(board);
    }
    ForecastPrediction.read(prediction, layout, forecast);
    board.score(reader.labels(instance), forecast);
  }

  @Override
  public void addResult(Example<Instance> example, double[] classVotes) {
    throw new UnsupportedOperationException(
        "it gives its evaluator the votes for only one label; use EvaluatePrequentialMultiLabel");
  }

  /** Every metric by its name, in the scoreboard's order; NaN before the first row. */
  private Map<String, Double> metrics() {
    return (view == null ? new Scoreboard(1, true).addCumulative() : view).byName();
  }

  /**
   * The columns as MOA's GUI needs them: it plots the second as "Accuracy", whatever its name, and
   * the third as both kappas unless they have columns of their own. Labelsets have no kappa.
   */
  protected static Map<String, Double> forPlotting(Map<String, Double> columns, String accuracy) {
    String first = columns.keySet().iterator().next();
    Map<String, Double> arranged = new LinkedHashMap<>();
    arranged.put(first, columns.get(first));
    arranged.put(accuracy, columns.get(accuracy));
    arranged.putAll(columns);
    arranged.put("Kappa Statistic (percent)", Double.NaN);
    arranged.put("Kappa Temporal Statistic (percent)", Double.NaN);
    return arranged;
  }

  @Override
  public final Measurement[] getPerformanceMeasurements() {
    List<Measurement> measurements = new ArrayList<>();
    for (Map.Entry<String, Double> column : columns(metrics()).entrySet()) {
      measurements.add(new Measurement(column.getKey(), column.getValue()));
    }
    return measurements.toArray(new Measurement[0]);
  }

  @Override
  public void getDescription(StringBuilder out, int indent) {
    Measurement.getMeasurementsDescription(getPerformanceMeasurements(), out, indent);
  }
}

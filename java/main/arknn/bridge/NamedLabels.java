package arknn.bridge;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.io.plan.Plan;
import arknn.io.text.Words;
import arknn.learn.Learner;
import java.util.List;
import java.util.Optional;

/**
 * A learner whose answers heed what only the plan knows of the labels: which are retired, whether a
 * row has just one, and their names.
 */
record NamedLabels(Learner inner, Schema schema, Plan plan) implements Learner {
  @Override
  public void predict(Features x, Forecast out) {
    predict(x, UNKNOWN_LAG, out);
  }

  @Override
  public void predict(Features x, int lag, Forecast out) {
    inner.predict(x, lag, out);
    for (int retired : plan.retiredLabels()) {
      out.set(retired, 0, false);
    }
    if (!schema.isMultiLabel()) {
      chooseClass(out);
    }
  }

  /** Classes that were not declared have their indices by chance, so their names break a tie. */
  private void chooseClass(Forecast out) {
    out.chooseClass();
    List<String> names = schema.labels();
    int first = Bits.next(out.predicted(), 0);
    if (first < schema.declaredLabels() || out.score(first) == 0) {
      return;
    }
    int best = first;
    for (int label = first + 1; label < names.size(); label++) {
      if (out.score(label) == out.score(best)
          && Words.compare(names.get(label), names.get(best)) < 0) {
        best = label;
      }
    }
    out.set(first, out.score(first), false);
    out.set(best, out.score(best), true);
  }

  @Override
  public void train(Row row) {
    inner.train(row);
  }

  @Override
  public void train(Row row, int lag) {
    inner.train(row, lag);
  }

  @Override
  public int[] trainingOrder(List<Labels> table) {
    return inner.trainingOrder(table);
  }

  @Override
  public <T> Optional<T> as(Class<T> ability) {
    return inner.as(ability);
  }

  @Override
  public String toString() {
    return inner.toString();
  }
}

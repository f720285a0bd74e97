package arknn.bridge;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.io.text.Words;
import arknn.learn.Learner;
import java.util.List;
import java.util.Optional;

/**
 * Any learner on data with one class a row: its likeliest label is the answer. Classes that were
 * not declared have their indices by chance, so a tie between them goes by their names.
 */
record OneClass(Learner inner, List<String> names, int declared) implements Learner {
  @Override
  public void predict(Features x, Forecast out) {
    predict(x, UNKNOWN_LAG, out);
  }

  @Override
  public void predict(Features x, int lag, Forecast out) {
    inner.predict(x, lag, out);
    out.chooseClass();
    int first = Bits.next(out.predicted(), 0);
    if (first < declared || out.score(first) == 0) {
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

package arknn.bridge;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.learn.Learner;
import java.util.List;
import java.util.Optional;

/** A multi-label learner on data with one class a row: its likeliest label is the answer. */
record OneClass(Learner inner) implements Learner {
  @Override
  public void predict(Features x, Forecast out) {
    predict(x, UNKNOWN_LAG, out);
  }

  @Override
  public void predict(Features x, int lag, Forecast out) {
    inner.predict(x, lag, out);
    out.chooseClass();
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

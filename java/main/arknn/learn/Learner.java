package arknn.learn;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What every stream classifier does. It serves one thread at a time. What only some can do is in
 * {@link OwnLearner}, {@link Growing}, {@link Forgetting} and {@link Alarming}.
 *
 * <p>A row's <em>lag</em> is how many rows after the last trained one it comes: 1 if it is the
 * next. Rows that are never trained on do not count. The labels of recent rows are evidence only to
 * a caller who knows that.
 */
public interface Learner {
  /** The lag of a row that may have nothing to do with the last ones trained on. */
  int UNKNOWN_LAG = 0;

  /**
   * Overwrites {@code out} with the answer for an independent row. No later answer and no saved
   * byte depends on whether this was called.
   */
  void predict(Features x, Forecast out);

  /** As {@link #predict(Features, Forecast)}, for a row whose lag may be known. */
  default void predict(Features x, int lag, Forecast out) {
    predict(x, out);
  }

  /** Learns from a row that {@link Row#isTrainable is trainable}. */
  void train(Row row);

  /** As {@link #train(Row)}, for a row that was forecast with this lag. */
  default void train(Row row, int lag) {
    train(row);
  }

  /** The order in which to learn a whole table with these labels; by default, as it stands. */
  default int[] trainingOrder(List<Labels> table) {
    return IntStream.range(0, table.size()).toArray();
  }

  /** This learner as one with an ability, such as {@link Forgetting}, if it has that. */
  default <T> Optional<T> as(Class<T> ability) {
    return ability.isInstance(this) ? Optional.of(ability.cast(this)) : Optional.empty();
  }
}

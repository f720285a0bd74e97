package arknn.learn.control;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.learn.OwnLearner;
import java.util.List;

/** A learner that ignores the features and keeps no rows: the floor that others must beat. */
abstract class Control implements OwnLearner {
  /** The answer to any query, as a {@link Bits} set. */
  abstract long[] answer();

  @Override
  public final void predict(Features x, Forecast out) {
    out.clear();
    long[] answer = answer();
    for (int label = Bits.next(answer, 0); label >= 0; label = Bits.next(answer, label + 1)) {
      out.set(label, 1);
    }
  }

  @Override
  public final List<Neighbour> explain(Features x) {
    return List.of();
  }

  @Override
  public final List<Exemplar> window() {
    return List.of();
  }
}

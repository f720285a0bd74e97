package arknn.learn;

import arknn.data.Features;
import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;

/** A learner whose stored rows can be given other features. */
public interface Rewritable {
  /**
   * Replaces the features of each stored row, and fits the learner's ranges to these rows alone.
   * Their labels, weights and ages stay.
   */
  void rewrite(UnaryOperator<Features> change);

  /** The same change, under which a row that is stored in several places remains one object. */
  static UnaryOperator<Features> sharing(UnaryOperator<Features> change) {
    IdentityHashMap<Features, Features> changed = new IdentityHashMap<>();
    return x -> changed.computeIfAbsent(x, change);
  }
}

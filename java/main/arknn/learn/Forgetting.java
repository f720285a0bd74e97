package arknn.learn;

/** A learner that can drop one of its stored rows. */
public interface Forgetting {
  /**
   * Removes the row after which {@code age} rows were trained on, if it is still stored. The other
   * rows keep their {@link OwnLearner.Exemplar#age ages}.
   */
  void forget(long age);
}

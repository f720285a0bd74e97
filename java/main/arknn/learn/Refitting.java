package arknn.learn;

/** A learner that is not {@link Rewritable}, but whose ranges can recover once a row has left. */
public interface Refitting {
  /** Hears that some of the rows that it has lately trained on had outliers. */
  void refitSoon();
}

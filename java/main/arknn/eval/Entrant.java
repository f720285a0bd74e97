package arknn.eval;

/** A learner as the loop sees it, whether it is written in Java or in Python. */
public interface Entrant {
  /** Gets a block's rows into the learner's own form, off its clock. */
  default void prepare(Block block) {}

  /** Predicts and trains in the block's order. This alone is timed. */
  void play(Block block);

  /** Puts the learner's answers into the block's forecasts, off its clock. */
  default void collect(Block block) {}

  /** Whether each call has such an overhead that blocks should be long. */
  default boolean isCostlyToCall() {
    return false;
  }

  /** The memory that the model holds; -1 if it cannot be measured. */
  long byteSize();

  /** For each drift alarm so far, the number of rows that had been predicted by then. */
  default long[] alarms() {
    return new long[0];
  }
}

package arknn.bridge.events;

/** Where one model's rows are kept by id. Rows and lists of tags are {@link JsonText}. */
public interface Ledger {
  /** A row, with the tags that it was given: predicted ones if it waits, or else true ones. */
  record Entry(byte[] row, byte[] tags) {}

  /** The row that waits for its tags, if it was added at or after {@code sinceMillis}; or null. */
  Entry waiting(String id, long sinceMillis);

  /** The row that was last learned under an id, or null. */
  Entry learned(String id);

  /** Keeps a predicted row, in place of any that waits under its id. */
  void addWaiting(String id, byte[] row, byte[] predictedTags, long nowMillis);

  /**
   * Records a row that the model has learned. No row waits under its id any more.
   *
   * @param score the Jaccard accuracy of the row's prediction, or NaN if none was waiting
   */
  void addLesson(String id, byte[] row, byte[] tags, double score);

  /** Drops all that is kept under an id. */
  void remove(String id);
}

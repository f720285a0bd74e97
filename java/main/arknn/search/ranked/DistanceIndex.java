package arknn.search.ranked;

import arknn.data.Features;

/** The rows of a {@link DistanceWindow} by feature, for their exact distances from a query. */
sealed interface DistanceIndex permits BinaryDistances, ScaledColumns {
  void add(Features y, int slot);

  /** The slot must already read as empty. */
  void remove(Features y, int slot);

  /**
   * Overwrites the squared distances of the slots below {@code limit}. Returns a bound on them if
   * they are whole numbers, and otherwise infinity.
   */
  double measure(Features x, double[] squares, int limit);
}

package arknn.search.sliding;

/** The least and the greatest of some values that come and go. */
final class Extent {

  private double low;
  private double high;
  // Counting ties spares a rescan for nearly every row of binary or hashed data.
  private int atLow;
  private int atHigh;

  Extent() {
    clear();
  }

  /** What maps a range to length 1; or 0, which leaves it out, if it is too narrow to divide by. */
  static double scale(double low, double high) {
    double scale = 1 / (high - low);
    return scale < Double.POSITIVE_INFINITY ? scale : 0;
  }

  void clear() {
    low = Double.POSITIVE_INFINITY;
    high = Double.NEGATIVE_INFINITY;
    atLow = 0;
    atHigh = 0;
  }

  void add(double value) {
    if (value <= low) {
      atLow = value == low ? atLow + 1 : 1;
      low = value;
    }
    if (value >= high) {
      atHigh = value == high ? atHigh + 1 : 1;
      high = value;
    }
  }

  void remove(double value) {
    atLow -= value == low ? 1 : 0;
    atHigh -= value == high ? 1 : 0;
  }

  /** Whether an end has left, so that the owner must clear this and add its values again. */
  boolean isStale() {
    return atLow == 0 || atHigh == 0;
  }

  double low() {
    return low;
  }

  double high() {
    return high;
  }
}

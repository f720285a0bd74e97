package arknn.learn.guard;

import arknn.state.Archive;

/** The numbers from {@code low} to {@code high}, both included. */
record Interval(double low, double high) {
  static final Interval EMPTY = new Interval(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
  static final Interval ZERO = new Interval(0, 0);

  boolean holds(double value) {
    return value >= low && value <= high;
  }

  double width() {
    return high > low ? high - low : 0;
  }

  /** How far a value lies outside; not positive if it is inside. */
  double distance(double value) {
    return value < low ? low - value : value - high;
  }

  /** This interval, widened to hold a value. NaN adds nothing. */
  Interval with(double value) {
    return holds(value) || Double.isNaN(value)
        ? this
        : new Interval(Math.min(low, value), Math.max(high, value));
  }

  Interval persist(Archive archive) {
    return new Interval(archive.real(low), archive.real(high));
  }
}

package arknn.search.cosine;

import arknn.search.Ranges;

/**
 * The ranges as the filter sees them, with no division. Values are indexed in a unit of their
 * feature, its span when the unit was set. So they fit a float at any magnitude, and stay as they
 * are when the range moves: {@code value / span = inUnits(value) * factor}.
 */
final class UnitScaling {
  private static final double MOST_GROWTH = 64;
  // A feature's three numbers lie side by side, so that a sparse row touches one line for each.
  private static final int PER_UNIT = 0;
  private static final int FACTOR = 1;
  private static final int SHIFT = 2;
  private static final int STRIDE = 3;

  private final Ranges ranges;
  private final double[] table;
  private double greatestFactor = 1;

  UnitScaling(Ranges ranges) {
    this.ranges = ranges;
    this.table = new double[STRIDE * ranges.featureCount()];
    for (int feature = 0; feature < ranges.featureCount(); feature++) {
      reset(feature);
    }
  }

  /** Makes the feature's present span its unit. */
  void reset(int feature) {
    // The reciprocal of a subnormal span would overflow.
    table[STRIDE * feature + PER_UNIT] = Math.min(1 / ranges.span(feature), Double.MAX_VALUE);
    follow(feature);
  }

  /** Follows a range that has moved. False if it has outgrown its unit. */
  boolean follow(int feature) {
    double units = ranges.span(feature) * table[STRIDE * feature + PER_UNIT];
    table[STRIDE * feature + FACTOR] = units > 0 ? 1 / units : 0;
    table[STRIDE * feature + SHIFT] = ranges.scale(feature, 0);
    greatestFactor = Math.max(greatestFactor, factor(feature));
    return units <= MOST_GROWTH;
  }

  double inUnits(int feature, double value) {
    return value * table[STRIDE * feature + PER_UNIT];
  }

  double factor(int feature) {
    return table[STRIDE * feature + FACTOR];
  }

  /** What 0 scales to. */
  double shift(int feature) {
    return table[STRIDE * feature + SHIFT];
  }

  /** About 1, unless a span is subnormal. */
  double greatestFactor() {
    return greatestFactor;
  }

  /** The squared norm of an all-zero row. */
  double shiftSquare() {
    double sum = 0;
    for (int feature = 0; feature < ranges.featureCount(); feature++) {
      sum += shift(feature) * shift(feature);
    }
    return sum;
  }
}

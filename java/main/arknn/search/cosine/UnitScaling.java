package arknn.search.cosine;

import arknn.data.Features;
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
  private double square;
  private double cross;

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

  /** Writes a row's values in their units, by position. */
  void toUnits(Features y, float[] out) {
    int[] features = y.indices();
    double[] values = y.values();
    for (int p = 0, size = y.size(); p < size; p++) {
      out[p] = (float) (values[p] * table[STRIDE * features[p] + PER_UNIT]);
    }
  }

  /** Takes the {@link #square} and the {@link #cross} of a row from its values in units. */
  void measure(Features y, float[] inUnits) {
    int[] features = y.indices();
    double squares = 0;
    double crosses = 0;
    for (int p = 0, size = y.size(); p < size; p++) {
      int at = STRIDE * features[p];
      // Adding 0 makes the processor load the float before it widens it. Otherwise each widening
      // would wait for the one before.
      double scaled = (inUnits[p] + 0f) * table[at + FACTOR];
      squares += scaled * scaled;
      crosses += scaled * table[at + SHIFT];
    }
    square = squares;
    cross = crosses;
  }

  /**
   * Does {@link #toUnits} and {@link #measure} for a query, and writes its weights in a product.
   */
  void weigh(Features x, float[] inUnits, float[] weights) {
    int[] features = x.indices();
    double[] values = x.values();
    double squares = 0;
    double crosses = 0;
    for (int p = 0, size = x.size(); p < size; p++) {
      int at = STRIDE * features[p];
      double factor = table[at + FACTOR];
      double units = values[p] * table[at + PER_UNIT];
      double scaled = units * factor;
      inUnits[p] = (float) units;
      squares += scaled * scaled;
      crosses += scaled * table[at + SHIFT];
      weights[p] = (float) (scaled * factor);
    }
    square = squares;
    cross = crosses;
  }

  /** The last row's {@code Σ (value / span)²}. */
  double square() {
    return square;
  }

  /** The last row's {@code Σ shift value / span}. */
  double cross() {
    return cross;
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

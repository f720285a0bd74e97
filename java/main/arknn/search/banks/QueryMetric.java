package arknn.search.banks;

import arknn.data.Bits;
import arknn.data.Features;
import java.util.Arrays;

/**
 * A feature distance from the current query, in two forms: exact, and as a float score that falls
 * as the distance grows. A vector's score is {@code (weights · vector + offset) * gain + bias},
 * where the gain and the bias follow from its squared norm alone.
 */
public abstract class QueryMetric {
  static final double FLOAT_ROUNDING = 0x1p-24;

  /** Below this a norm's products could vanish in floats. */
  static final double LEAST_NORM = 1e-10;

  private final float[] weights;
  private final int[] active;
  private int activeCount;
  private final long[] bits;
  private Features query;

  QueryMetric(int featureCount) {
    weights = new float[featureCount];
    active = new int[featureCount];
    bits = new long[Bits.words(featureCount)];
  }

  /** Sets the query, which holds until the next training. */
  public final void aim(Features x) {
    for (int i = 0; i < activeCount; i++) {
      weights[active[i]] = 0;
    }
    query = x;
    activeCount = weigh(x, weights, active);
    if (isCounting()) {
      Arrays.fill(bits, 0);
      for (int p = 0; p < x.size(); p++) {
        bits[x.index(p) >>> 6] |= 1L << x.index(p);
      }
    }
  }

  /** Sets the weights that may not be 0, lists their features, and returns their number. */
  abstract int weigh(Features x, float[] weights, int[] active);

  /** Whether the dot product with a binary row is the number of features that both have. */
  abstract boolean isCounting();

  /** Whether every vector is equally far from the query. */
  abstract boolean isIndifferent();

  abstract double square(Features y);

  abstract double square(double[] y);

  abstract float offset();

  abstract float gain(double square);

  abstract float bias(double square);

  /** A measure, never NaN, of how far rounding can move a vector's score. */
  abstract float risk(double square);

  /** The most by which a score errs among vectors of at most this risk; it may be infinite. */
  abstract double error(double risk);

  /** The exact distance from the query. */
  public abstract double distanceTo(Features y);

  /** The same for a binary row, while {@link #isCounting}. */
  abstract double distanceTo(int size, int shared);

  final Features query() {
    return query;
  }

  final int featureCount() {
    return weights.length;
  }

  final float[] weights() {
    return weights;
  }

  final int[] active() {
    return active;
  }

  final int activeCount() {
    return activeCount;
  }

  /** The most times that a term of a dot product is rounded in a float sum. */
  final int roundings() {
    return DenseColumns.roundings(featureCount(), activeCount);
  }

  /** The query's features, while {@link #isCounting}. */
  final long[] bits() {
    return bits;
  }
}

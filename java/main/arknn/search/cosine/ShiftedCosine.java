package arknn.search.cosine;

import arknn.data.Features;
import arknn.search.Ranges;

/**
 * {@link ScaledCosine} for sparse rows among very many features that have been negative. Each zero
 * of those scales to some {@code c} above 0, so the plain sums would run over the whole width. Here
 * they start from {@code Σ c²} and are corrected at the rows' own features, which differs only in
 * rounding.
 */
final class ShiftedCosine {
  private static final int FEWEST_SHIFTED = 1024;
  private static final int SHIFTED_PER_VALUE = 16;

  private final Ranges ranges;
  private Features query;
  private double[] scaledQuery = {};
  private double base; // The query's product with an all-zero row.
  private double queryNorm;

  ShiftedCosine(Ranges ranges) {
    this.ranges = ranges;
  }

  /**
   * Whether so many features are shifted that this is quicker, and that the query's few cannot
   * cancel most of {@code Σ c²} and leave only rounding.
   */
  boolean suits(Features x) {
    return ranges.shiftSquare() > Math.max(FEWEST_SHIFTED, SHIFTED_PER_VALUE * (double) x.size());
  }

  /** Sets the query, which holds until the ranges move. Returns its scaled norm. */
  double aim(Features x) {
    query = x;
    if (scaledQuery.length < x.size()) {
      scaledQuery = new double[2 * x.size()];
    }
    double cross = 0;
    double square = 0;
    for (int p = 0; p < x.size(); p++) {
      double zero = ranges.scale(x.index(p), 0);
      scaledQuery[p] = ranges.scale(x.index(p), x.value(p));
      cross += (scaledQuery[p] - zero) * zero;
      square += scaledQuery[p] * scaledQuery[p] - zero * zero;
    }
    base = ranges.shiftSquare() + cross;
    queryNorm = Math.sqrt(ranges.shiftSquare() + square);
    return queryNorm;
  }

  double distanceTo(Features y) {
    double dot = 0;
    double square = 0;
    int next = 0;
    for (int p = 0; p < y.size(); p++) {
      int feature = y.index(p);
      while (next < query.size() && query.index(next) < feature) {
        next++;
      }
      double zero = ranges.scale(feature, 0);
      double scaled = ranges.scale(feature, y.value(p));
      boolean shared = next < query.size() && query.index(next) == feature;
      dot += (shared ? scaledQuery[next] : zero) * (scaled - zero);
      square += scaled * scaled - zero * zero;
    }
    return ScaledCosine.distance(base + dot, queryNorm, Math.sqrt(ranges.shiftSquare() + square));
  }
}

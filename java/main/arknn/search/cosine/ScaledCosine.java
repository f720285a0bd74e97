package arknn.search.cosine;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.search.Ranges;
import java.util.Arrays;

/**
 * The exact cosine distance from one query to any row, both scaled by the ranges. Sums run in
 * ascending order of feature, and skip only terms that are exactly 0.
 */
public final class ScaledCosine {
  private final Ranges ranges;
  private double[] scaledQuery = {}; // 0 but for the query's features and the shifted ones.
  private final ScaledRow scaled = new ScaledRow();
  private Features query = Features.of();
  private double queryNorm;

  public ScaledCosine(Ranges ranges) {
    this.ranges = ranges;
  }

  /** {@code 1 - cosine}; 1 if a norm is 0 or overflows. */
  public static double distance(double dot, double norm, double otherNorm) {
    double cosine = dot / (norm * otherNorm);
    return Double.isFinite(cosine) ? 1 - cosine : 1;
  }

  /** The refusal of data on which every cosine is the same. */
  public static BadInputException needsTwoFeatures() {
    return new BadInputException(
        "this learner compares rows by their cosine, which is the same for all rows that have only"
            + " one feature; add a feature, or use ARkNNPlus, MLkNN or kNN");
  }

  /** Sets the query, which holds until the ranges move. Returns its scaled norm. */
  public double aim(Features x) {
    for (int p = 0; p < query.size(); p++) {
      scaledQuery[query.index(p)] = 0;
    }
    if (scaledQuery.length < ranges.featureCount()) {
      scaledQuery = new double[ranges.featureCount()];
    }
    query = x;
    scaled.set(x, ranges);
    double square = 0;
    for (int p = 0; p < scaled.size(); p++) {
      scaledQuery[scaled.index(p)] = scaled.value(p);
      square += scaled.value(p) * scaled.value(p);
    }
    queryNorm = Math.sqrt(square);
    return queryNorm;
  }

  /** Must follow {@link Ranges#clear}, after which fewer features may be shifted. */
  public void reset() {
    Arrays.fill(scaledQuery, 0);
  }

  public double distanceTo(Features y) {
    if (queryNorm == 0) {
      return 1;
    }
    scaled.set(y, ranges);
    double dot = 0;
    double square = 0;
    for (int p = 0; p < scaled.size(); p++) {
      dot += scaledQuery[scaled.index(p)] * scaled.value(p);
      square += scaled.value(p) * scaled.value(p);
    }
    return distance(dot, queryNorm, Math.sqrt(square));
  }
}

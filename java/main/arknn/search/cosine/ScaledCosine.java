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
  private final ScaledRow second = new ScaledRow();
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
    int[] stale = query.indices();
    for (int p = 0, size = query.size(); p < size; p++) {
      scaledQuery[stale[p]] = 0;
    }
    if (scaledQuery.length < ranges.featureCount()) {
      scaledQuery = new double[ranges.featureCount()];
    }
    query = x;
    scaled.set(x, ranges);
    double square = 0;
    double[] values = scaled.values();
    int size = scaled.size();
    for (int p = 0; p < size; p++) {
      square += values[p] * values[p];
    }
    if (scaled.isFull()) {
      System.arraycopy(values, 0, scaledQuery, 0, size);
    } else {
      for (int p = 0; p < size; p++) {
        scaledQuery[scaled.indices()[p]] = values[p];
      }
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
    if (ScaledRow.isPlain(y, ranges)) {
      return plainDistanceTo(y);
    }
    scaled.set(y, ranges);
    return distanceTo(scaled);
  }

  /** Rows this sparse cost more in the ends of loops than in their values, so there is one loop. */
  private double plainDistanceTo(Features y) {
    int[] features = y.indices();
    double[] values = y.values();
    double dot = 0;
    double square = 0;
    for (int p = 0, size = y.size(); p < size; p++) {
      double value = ranges.scale(features[p], values[p]);
      dot += scaledQuery[features[p]] * value;
      square += value * value;
    }
    return distance(dot, queryNorm, Math.sqrt(square));
  }

  /**
   * {@link #distanceTo} for two rows. Each sum waits for its last term, so two rows take hardly
   * longer than one.
   */
  void distancesTo(Features y, Features z, double[] out) {
    if (!ScaledRow.isFull(y, ranges) || !ScaledRow.isFull(z, ranges)) {
      out[0] = distanceTo(y);
      out[1] = distanceTo(z);
      return;
    }
    scaled.set(y, ranges);
    second.set(z, ranges);
    double[] ys = scaled.values();
    double[] zs = second.values();
    double dotY = 0;
    double squareY = 0;
    double dotZ = 0;
    double squareZ = 0;
    for (int p = 0, size = scaled.size(); p < size; p++) {
      dotY += scaledQuery[p] * ys[p];
      squareY += ys[p] * ys[p];
      dotZ += scaledQuery[p] * zs[p];
      squareZ += zs[p] * zs[p];
    }
    out[0] = distance(dotY, queryNorm, Math.sqrt(squareY));
    out[1] = distance(dotZ, queryNorm, Math.sqrt(squareZ));
  }

  private double distanceTo(ScaledRow row) {
    double dot = 0;
    double square = 0;
    double[] values = row.values();
    int size = row.size();
    if (row.isFull()) {
      for (int p = 0; p < size; p++) {
        dot += scaledQuery[p] * values[p];
        square += values[p] * values[p];
      }
    } else {
      int[] features = row.indices();
      for (int p = 0; p < size; p++) {
        dot += scaledQuery[features[p]] * values[p];
        square += values[p] * values[p];
      }
    }
    return distance(dot, queryNorm, Math.sqrt(square));
  }
}

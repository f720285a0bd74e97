package arknn.search.banks;

import arknn.data.Features;
import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * Dense vectors as a column of floats for each feature. Unlike {@link arknn.search.FeatureIndex} it
 * keeps no counts, so a vector is simply overwritten.
 */
final class DenseColumns {
  /** Products are summed in groups of this many features, so that rounding errors stay small. */
  private static final int GROUP = 256;

  private final float[][] columns;
  private final float[][] groupColumns;
  private final float[] groupWeights;
  private final float[] groupDots;

  DenseColumns(int featureCount, int capacity) {
    columns = new float[featureCount][capacity];
    boolean grouped = featureCount > GROUP;
    groupColumns = new float[grouped ? GROUP : 0][];
    groupWeights = new float[groupColumns.length];
    groupDots = new float[grouped ? capacity : 0];
  }

  /** The most additions that a product passes through, if {@code active} weights are not 0. */
  static int roundings(int featureCount, int active) {
    return Math.min(active, GROUP + featureCount / GROUP);
  }

  /**
   * A huge value is stored as 0. Scores that depend on it are never trusted, and as an infinite
   * float it would turn all the others into NaN.
   */
  private static float narrow(double value) {
    return Math.abs(value) < 1e30 ? (float) value : 0;
  }

  void put(int slot, Features y) {
    for (int feature = 0; y.size() < columns.length && feature < columns.length; feature++) {
      columns[feature][slot] = 0;
    }
    for (int p = 0; p < y.size(); p++) {
      columns[y.index(p)][slot] = narrow(y.value(p));
    }
  }

  void put(int slot, double[] y) {
    for (int feature = 0; feature < columns.length; feature++) {
      columns[feature][slot] = narrow(y[feature]);
    }
  }

  float value(int slot, int feature) {
    return columns[feature][slot];
  }

  void addDots(float[] weights, float[] dots, int limit) {
    Kernels.active().addProducts(columns, weights, Math.min(GROUP, columns.length), dots, limit);
    for (int first = GROUP; first < columns.length; first += GROUP) {
      int count = Math.min(GROUP, columns.length - first);
      System.arraycopy(columns, first, groupColumns, 0, count);
      System.arraycopy(weights, first, groupWeights, 0, count);
      Arrays.fill(groupDots, 0);
      Kernels.active().addProducts(groupColumns, groupWeights, count, groupDots, limit);
      for (int slot = 0; slot < limit; slot++) {
        dots[slot] += groupDots[slot];
      }
    }
  }
}

package arknn.search.banks;

import arknn.data.Features;
import arknn.simd.Kernels;
import arknn.state.Bytes;

/**
 * Dense vectors as a column of floats for each feature. Unlike {@link arknn.search.FeatureIndex} it
 * keeps no counts, so a vector is simply overwritten.
 */
final class DenseColumns {
  private final float[][] columns;

  DenseColumns(int featureCount, int capacity) {
    columns = new float[featureCount][capacity];
  }

  /** No trusted score weighs a value this large, but an infinite one would spoil even those. */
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
    Kernels.active().addProducts(columns, weights, columns.length, dots, limit);
  }

  long byteSize() {
    long each = columns.length == 0 ? 0 : Bytes.of(columns[0]);
    return Bytes.object(4) + Bytes.shallow(columns) + columns.length * each;
  }
}

package arknn.learn.plus;

import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * The weights of a log-linear model of up to 16 signals. Its signals overlap heavily, so it takes
 * Newton steps, on a curvature that fades; plain gradient steps would need thousands of rows.
 */
final class Stacker {
  private static final int LANES = Kernels.BLOCK;
  private static final int BATCH = 32;
  private static final int ROWS_PER_STEP = 4;
  private static final float KEEP = 0.985f;
  private static final float LONGEST_STEP = 1;
  private static final float RIDGE = 1.001f; // Outweighs the rounding errors of float sums.

  private final int size;
  private final float stiffness;
  private float[] weights;
  private float[] slope = new float[LANES];
  private final float[][] curvature;
  private int rows;

  private final float[][] samples = new float[BATCH][LANES];
  private final float[] errors = new float[BATCH];
  private final float[] variances = new float[BATCH];
  private final float[] scaled = new float[BATCH];
  private final float[][] factor;
  private int queued;

  /** The higher the stiffness, the more rows it takes to move the weights from their start. */
  Stacker(float[] start, float stiffness) {
    size = start.length;
    this.stiffness = stiffness;
    weights = start.clone();
    curvature = new float[size][LANES];
    factor = new float[size][LANES];
  }

  float[] weights() {
    return weights;
  }

  /** Notes an observation; the caller writes its signals into the array that is returned. */
  float[] observe(float error, float variance) {
    if (queued == BATCH) {
      absorb();
    }
    errors[queued] = error;
    variances[queued] = variance;
    return samples[queued++];
  }

  private void absorb() {
    Kernels.active().addProducts(samples, errors, queued, slope, LANES);
    for (int i = 0; i < size; i++) {
      for (int n = 0; n < queued; n++) {
        scaled[n] = variances[n] * samples[n][i];
      }
      Kernels.active().addProducts(samples, scaled, queued, curvature[i], LANES);
    }
    queued = 0;
  }

  /** Ends a row's observations. */
  void endRow() {
    absorb();
    if (++rows == ROWS_PER_STEP) {
      step();
      rows = 0;
      Arrays.fill(slope, 0);
      loosen(KEEP);
    }
  }

  /** Solves by Cholesky's method; the factor's diagonal is held as reciprocals. */
  private void step() {
    for (int i = 0; i < size; i++) {
      float[] row = factor[i];
      for (int j = 0; j < i; j++) {
        row[j] = (curvature[i][j] - dot(row, factor[j], j)) * factor[j][j];
      }
      float rest = RIDGE * curvature[i][i] - dot(row, row, i);
      row[i] = 1 / Curves.sqrt(Math.abs(rest) + stiffness);
      slope[i] = (slope[i] - dot(row, slope, i)) * row[i];
    }
    float longest = LONGEST_STEP;
    for (int i = size - 1; i >= 0; i--) {
      slope[i] *= factor[i][i];
      longest = Math.max(longest, Math.abs(slope[i]));
      for (int j = 0; j < i; j++) {
        slope[j] -= factor[i][j] * slope[i];
      }
    }
    for (int i = 0; i < size; i++) {
      weights[i] += slope[i] * (LONGEST_STEP / longest);
    }
  }

  static float dot(float[] a, float[] b, int length) {
    float sum = 0;
    for (int i = 0; i < length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** Fades the curvature, so that new rows count for more. */
  void loosen(float keep) {
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        curvature[i][j] = keep * curvature[i][j] + 1e-12f; // Never subnormal, which is slow.
      }
    }
  }

  void persist(Archive archive) {
    weights = archive.floats(weights);
    slope = archive.floats(slope);
    Arrays.setAll(curvature, i -> archive.floats(curvature[i]));
    rows = archive.integer(rows);
  }
}

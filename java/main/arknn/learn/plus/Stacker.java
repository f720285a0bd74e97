package arknn.learn.plus;

import arknn.simd.Kernels;
import arknn.simd.RowKernels;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * The weights of a log-linear model of a few signals. Its signals overlap heavily, so it takes
 * Newton steps, on a curvature that fades; plain gradient steps would need thousands of rows.
 */
final class Stacker {
  private static final int LEAST_ROWS_PER_STEP = 4;
  private static final int MOST_ROWS_PER_STEP = 16;
  private static final float FADING_PER_ROW = 0.003f;
  private static final float BARRIER = 1000;
  private static final float LONGEST_STEP = 1;
  private static final float RIDGE = 1.001f; // Outweighs the rounding errors of float sums.

  private static final float PULL = 0.001f;
  private final float[] start;
  private final int size;
  private final int lanes;
  private final int neverNegative; // A bit for each signal.
  private final float stiffness;
  private float[] weights;
  private float[] slope;
  private float[] curvature;
  private int rows;
  private int steps;

  private final float[] rowSlope;
  private final float[] scales;
  private final float[] factor;

  /** The higher the stiffness, the more rows it takes to move the weights from their start. */
  Stacker(float[] start, float stiffness, int neverNegative) {
    this.neverNegative = neverNegative;
    size = start.length;
    lanes = Kernels.roundUp(size);
    this.stiffness = stiffness;
    this.start = start;
    weights = Arrays.copyOf(start, lanes);
    slope = new float[size];
    curvature = new float[size * lanes];
    rowSlope = new float[lanes];
    scales = new float[size];
    factor = new float[size * size];
  }

  /** Padded with zeros to whole blocks. */
  float[] weights() {
    return weights;
  }

  /** Notes an observation whose signals start at {@code from}. */
  void observe(float[] signals, int from, float error, float variance) {
    for (int i = 0; i < size; i++) {
      scales[i] = variance * signals[from + i];
      rowSlope[i] += error * signals[from + i];
    }
    RowKernels.active().addOuter(scales, size, signals, from, lanes, curvature);
  }

  /** Ends a row's observations. Their slope is copied to {@code record}, unless that is null. */
  void endRow(float[] record, int at) {
    for (int i = 0; i < size; i++) {
      slope[i] += rowSlope[i];
    }
    if (record != null) {
      System.arraycopy(rowSlope, 0, record, at, size);
    }
    Arrays.fill(rowSlope, 0);
    if (++rows >= Math.min(MOST_ROWS_PER_STEP, LEAST_ROWS_PER_STEP + steps / 8)) {
      step();
      loosen(1 - FADING_PER_ROW * rows);
      Arrays.fill(slope, 0);
      rows = 0;
      steps = Math.min(steps + 1, 1 << 20);
    }
  }

  /** Takes back a slope that {@link #endRow} recorded. */
  void retract(float[] record, int at) {
    for (int i = 0; i < size; i++) {
      slope[i] -= record[at + i];
    }
  }

  /** Solves by Cholesky's method; the factor's diagonal is held as reciprocals. */
  private void step() {
    for (int i = 0; i < size; i++) {
      slope[i] -= PULL * rows * (weights[i] - start[i]) + barrier(i) * weights[i];
    }
    for (int i = 0; i < size; i++) {
      int row = size * i;
      for (int j = 0; j < i; j++) {
        float rest = curvature[lanes * i + j] - dot(row, factor, size * j, j);
        factor[row + j] = rest * factor[size * j + j];
      }
      float rest = RIDGE * curvature[lanes * i + i] + barrier(i) - dot(row, factor, row, i);
      factor[row + i] = 1 / Curves.sqrt(Math.abs(rest) + stiffness);
      slope[i] = (slope[i] - dot(row, slope, 0, i)) * factor[row + i];
    }
    float longest = LONGEST_STEP;
    for (int i = size - 1; i >= 0; i--) {
      slope[i] *= factor[size * i + i];
      longest = Math.max(longest, Math.abs(slope[i]));
      for (int j = 0; j < i; j++) {
        slope[j] -= factor[size * i + j] * slope[i];
      }
    }
    for (int i = 0; i < size; i++) {
      weights[i] += slope[i] * (LONGEST_STEP / longest);
    }
  }

  /** The extra curvature that brings a weight back to 0 if it must not be below. */
  private float barrier(int i) {
    return (neverNegative >>> i & 1) != 0 && weights[i] < 0 ? BARRIER : 0;
  }

  private float dot(int row, float[] other, int from, int length) {
    float sum = 0;
    for (int i = 0; i < length; i++) {
      sum += factor[row + i] * other[from + i];
    }
    return sum;
  }

  /** Fades the curvature, so that new rows count for more. */
  void loosen(float keep) {
    for (int i = 0; i < curvature.length; i++) {
      curvature[i] = keep * curvature[i] + RowKernels.TINY;
    }
  }

  void persist(Archive archive) {
    weights = archive.floats(weights);
    slope = archive.floats(slope);
    curvature = archive.floats(curvature);
    rows = archive.integer(rows);
    steps = archive.integer(steps);
  }
}

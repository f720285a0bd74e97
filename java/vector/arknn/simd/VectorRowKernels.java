package arknn.simd;

import static arknn.simd.Species.FLOATS;

import jdk.incubator.vector.FloatVector;

/** The row kernels on the Vector API. */
final class VectorRowKernels implements RowKernels {
  @Override
  public void dots(
      float[] query, int length, float[] table, int stride, int[] rows, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      int start = stride * rows[i];
      for (int lane = 0; lane < Kernels.BLOCK; lane += FLOATS.length()) {
        FloatVector sums = FloatVector.zero(FLOATS);
        for (int j = lane; j < length; j += Kernels.BLOCK) {
          FloatVector values = FloatVector.fromArray(FLOATS, table, start + j);
          sums = sums.add(FloatVector.fromArray(FLOATS, query, j).mul(values));
        }
        sums.intoArray(out, i + lane);
      }
      out[i] = ScalarRowKernels.total(out, i);
    }
  }

  @Override
  public void adaGrad(
      float[] x,
      int from,
      int length,
      float error,
      float rate,
      float damping,
      float[] table,
      int at) {
    for (int j = 0; j < length; j += FLOATS.length()) {
      FloatVector step = FloatVector.fromArray(FLOATS, x, from + j).mul(error);
      FloatVector squares =
          FloatVector.fromArray(FLOATS, table, at + length + j)
              .mul(KEEP)
              .add(step.mul(step).add(TINY));
      squares.intoArray(table, at + length + j);
      FloatVector.fromArray(FLOATS, table, at + j)
          .add(step.mul(rate).div(squares.add(damping).sqrt()))
          .intoArray(table, at + j);
    }
  }

  @Override
  public void addOuter(float[] scales, int count, float[] x, int from, int length, float[] matrix) {
    for (int j = 0; j < length; j += FLOATS.length()) {
      FloatVector values = FloatVector.fromArray(FLOATS, x, from + j);
      for (int i = 0; i < count; i++) {
        FloatVector.fromArray(FLOATS, matrix, length * i + j)
            .add(values.mul(scales[i]))
            .intoArray(matrix, length * i + j);
      }
    }
  }
}

package arknn.simd;

/** The definition of the row kernels. */
final class ScalarRowKernels implements RowKernels {
  @Override
  public void dots(
      float[] query, int length, float[] table, int stride, int[] rows, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      int start = stride * rows[i];
      for (int lane = 0; lane < Kernels.BLOCK; lane += 4) {
        float a = 0;
        float b = 0;
        float c = 0;
        float d = 0;
        for (int j = lane; j < length; j += Kernels.BLOCK) {
          a += query[j] * table[start + j];
          b += query[j + 1] * table[start + j + 1];
          c += query[j + 2] * table[start + j + 2];
          d += query[j + 3] * table[start + j + 3];
        }
        out[i + lane] = a;
        out[i + lane + 1] = b;
        out[i + lane + 2] = c;
        out[i + lane + 3] = d;
      }
      out[i] = total(out, i);
    }
  }

  /** The sum of a block. Its order is fixed, which that of the Vector API's reduction is not. */
  static float total(float[] lanes, int at) {
    return (four(lanes, at) + four(lanes, at + 4)) + (four(lanes, at + 8) + four(lanes, at + 12));
  }

  private static float four(float[] lanes, int at) {
    return (lanes[at] + lanes[at + 1]) + (lanes[at + 2] + lanes[at + 3]);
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
    for (int j = 0; j < length; j++) {
      float step = x[from + j] * error;
      float squares = table[at + length + j] * KEEP + (step * step + TINY);
      table[at + length + j] = squares;
      table[at + j] += step * rate / (float) Math.sqrt(squares + damping);
    }
  }

  @Override
  public void addOuter(float[] scales, int count, float[] x, int from, int length, float[] matrix) {
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < length; j++) {
        matrix[length * i + j] += x[from + j] * scales[i];
      }
    }
  }
}

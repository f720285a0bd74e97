package arknn.simd;

/** The code kernels in plain loops, which the JIT compiler can vectorise by itself. */
final class ScalarCodeKernels implements CodeKernels {
  /** Adding this to a small float leaves the nearest whole number in its low bits. */
  static final float ROUNDER = 0x1.8p23f;

  @Override
  public void addSquares(int[] words, int[] query, int first, int[] sums, int length) {
    int fromA = query[first];
    int fromB = query[first + 1];
    int fromC = query[first + 2];
    for (int s = 0; s < length; s++) {
      int a = (words[s] & TOP) - fromA;
      int b = (words[s] >>> BITS & TOP) - fromB;
      int c = (words[s] >>> (2 * BITS)) - fromC;
      sums[s] += a * a + b * b + c * c;
    }
  }

  @Override
  public void addProducts(
      int[][] columns, int[] weights, int first, int shift, int[] sums, int length) {
    int[] a = columns[first];
    int[] b = columns[first + 1];
    int[] c = columns[first + 2];
    int[] d = columns[first + 3];
    int wholeA = weights[2 * first];
    int highA = weights[2 * first + 1];
    int wholeB = weights[2 * first + 2];
    int highB = weights[2 * first + 3];
    int wholeC = weights[2 * first + 4];
    int highC = weights[2 * first + 5];
    int wholeD = weights[2 * first + 6];
    int highD = weights[2 * first + 7];
    for (int s = 0; s < length; s++) {
      // As one chain of sums: JDK 17 does not always vectorise two.
      int total = a[s] * wholeA + (a[s] >> 16) * highA;
      total = total + b[s] * wholeB + (b[s] >> 16) * highB;
      total = total + c[s] * wholeC + (c[s] >> 16) * highC;
      total = total + d[s] * wholeD + (d[s] >> 16) * highD;
      sums[s] += total >> shift;
    }
  }

  @Override
  public float greatestMagnitude(float[] values, float least, int length) {
    int greatest = Float.floatToRawIntBits(least);
    for (int s = 0; s < length; s++) {
      greatest = Math.max(greatest, Float.floatToRawIntBits(values[s]) & Integer.MAX_VALUE);
    }
    return Float.intBitsToFloat(greatest);
  }

  @Override
  public void round(float[] values, float step, int[] codes, int length) {
    float perStep = 1 / step;
    for (int s = 0; s < length; s++) {
      float raised = values[s] * perStep + ROUNDER;
      codes[s] = Float.floatToRawIntBits(raised) - Float.floatToRawIntBits(ROUNDER);
      values[s] = (raised - ROUNDER) * step;
    }
  }

  @Override
  public void toFloats(
      int[] values, float factor, float offset, float[] scales, float[] out, int length) {
    for (int s = 0; s < length; s++) {
      out[s] = ((float) values[s] * factor + offset) * scales[s];
    }
  }
}

package arknn.simd;

import java.util.Arrays;

/** Plain loops, shaped so that the JIT compiler can vectorise the heavy ones by itself. */
final class ScalarKernels implements Kernels {
  private static final int NIBBLE_TOP = 15;
  private static final int FEW = 8;

  @Override
  public void addProducts(float[][] columns, float[] weights, int count, float[] sums, int length) {
    for (int c = 0; c < count; c++) {
      addProduct(columns[c], weights[c], sums, length);
    }
  }

  private static void addProduct(float[] column, float weight, float[] sums, int length) {
    for (int s = 0; s < length; s++) {
      sums[s] += weight * column[s];
    }
  }

  @Override
  public void countBits(int[] bits, int[] starts, int count, int[] tallies) {
    Arrays.fill(tallies, 0);
    for (int first = 0; first < count; first += NIBBLE_TOP) {
      for (int lane = 0; lane < BLOCK; lane++) {
        countLane(bits, starts, first, Math.min(count, first + NIBBLE_TOP), lane, tallies);
      }
    }
  }

  /** Counts in half bytes, which takes half the steps, then spreads those over the bytes. */
  private static void countLane(
      int[] bits, int[] starts, int from, int to, int lane, int[] tallies) {
    long even = 0;
    long odd = 0;
    for (int i = from; i < to; i++) {
      long word = bits[starts[i] + lane] & 0xFFFFFFFFL;
      long both = word | word >>> 2 << 32;
      even += both & 0x1111111111111111L;
      odd += both >>> 1 & 0x1111111111111111L;
    }
    for (int shift = 0; shift < 4; shift++) {
      int nibbles = (int) ((shift % 2 == 0 ? even : odd) >>> (16 * (shift & 2)));
      tallies[BLOCK * shift + lane] += nibbles & 0x0F0F0F0F;
      tallies[BLOCK * (shift + 4) + lane] += nibbles >>> 4 & 0x0F0F0F0F;
    }
  }

  @Override
  public void addTallies(int[] tallies, float[] sums, int first, int length) {
    for (int s = 0; s < length; s++) {
      sums[first + s] += (float) (tallies[s & 127] >>> (s >>> 7 << 3) & 255);
    }
  }

  @Override
  public void addQuadratic(float[] column, double linear, double square, double[] out, int length) {
    for (int s = 0; s < length; s++) {
      out[s] += (column[s] * square + linear) * column[s];
    }
  }

  @Override
  public float kthHighest(float[] values, int length, int k) {
    if (k > FEW) {
      float[] sorted = Arrays.copyOf(values, length);
      Arrays.sort(sorted);
      return sorted[Math.max(0, length - k)];
    }
    // The highest so far, descending; an insertion by minima and maxima takes no branch.
    int[] highest = new int[Math.min(k, length)];
    Arrays.fill(highest, Integer.MIN_VALUE);
    for (int s = 0; s < length; s++) {
      int value = ordered(Float.floatToRawIntBits(values[s]));
      for (int rank = 0; rank < highest.length; rank++) {
        int lower = Math.min(value, highest[rank]);
        highest[rank] = Math.max(value, highest[rank]);
        value = lower;
      }
    }
    return Float.intBitsToFloat(ordered(highest[highest.length - 1]));
  }

  @Override
  public void affine(
      float[] values, float offset, float[] gains, float[] biases, float[] out, int length) {
    for (int s = 0; s < length; s++) {
      out[s] = (values[s] + offset) * gains[s] + biases[s];
    }
  }

  @Override
  public void foldMax(float[] values, int length, float[] maxima, int groups) {
    for (int g = 0; g < groups; g++) {
      int greatest = ordered(Float.floatToRawIntBits(Float.NEGATIVE_INFINITY));
      for (int s = g; s < length; s += groups) {
        greatest = Math.max(greatest, ordered(Float.floatToRawIntBits(values[s])));
      }
      maxima[g] = Float.intBitsToFloat(ordered(greatest));
    }
  }

  /** Floats order as these ints do, which compare without a branch. It is its own inverse. */
  static int ordered(int floatBits) {
    return floatBits ^ (floatBits >> 31 >>> 1);
  }

  @Override
  public int collectAtLeast(float[] values, int length, float bound, int[] slots) {
    int count = 0;
    for (int s = 0; s < length; s++) {
      if (values[s] >= bound) {
        slots[count++] = s;
      }
    }
    return count;
  }

  @Override
  public int nextOutside(
      int[] features, double[] values, int from, int size, double[] lows, double[] highs) {
    return firstOutside(features, values, from, size, lows, highs);
  }

  static int firstOutside(
      int[] features, double[] values, int from, int to, double[] lows, double[] highs) {
    for (int p = from; p < to; p++) {
      if (values[p] < lows[features[p]] || values[p] > highs[features[p]]) {
        return p;
      }
    }
    return to;
  }
}

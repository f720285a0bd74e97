package arknn.simd;

/**
 * The bit kernels in plain words. A new JVM runs these, so they keep their words in locals, which
 * is quick even before the optimising compiler has seen them.
 */
final class ScalarBitKernels implements BitKernels {
  @Override
  public void addColumns(long[] bits, int[] starts, int count, long[] planes, int depth) {
    for (int word = 0; word < WORDS; word++) {
      addWord(bits, starts, count, planes, depth, word);
    }
  }

  /** Carry-save adders, as in Harley and Seal's count of bits. */
  private static void addWord(
      long[] bits, int[] starts, int count, long[] planes, int depth, int word) {
    for (int plane = GROUP_PLANES; plane < depth; plane++) {
      planes[plane * WORDS + word] = 0;
    }
    long ones = 0;
    long twos = 0;
    long fours = 0;
    for (int i = 0; i < count; i += GROUP) {
      long first = bits[starts[i] + word];
      long odd = first ^ bits[starts[i + 1] + word];
      long twoA = first ^ ((first ^ ones) & odd);
      ones ^= odd;
      first = bits[starts[i + 2] + word];
      odd = first ^ bits[starts[i + 3] + word];
      long twoB = first ^ ((first ^ ones) & odd);
      ones ^= odd;
      odd = twoA ^ twoB;
      long fourA = twoA ^ ((twoA ^ twos) & odd);
      twos ^= odd;

      first = bits[starts[i + 4] + word];
      odd = first ^ bits[starts[i + 5] + word];
      twoA = first ^ ((first ^ ones) & odd);
      ones ^= odd;
      first = bits[starts[i + 6] + word];
      odd = first ^ bits[starts[i + 7] + word];
      twoB = first ^ ((first ^ ones) & odd);
      ones ^= odd;
      odd = twoA ^ twoB;
      long fourB = twoA ^ ((twoA ^ twos) & odd);
      twos ^= odd;

      odd = fourA ^ fourB;
      long carry = fourA ^ ((fourA ^ fours) & odd);
      fours ^= odd;
      for (int at = GROUP_PLANES * WORDS + word; carry != 0; at += WORDS) {
        planes[at] ^= carry;
        carry &= ~planes[at];
      }
    }
    planes[word] = ones;
    planes[WORDS + word] = twos;
    planes[2 * WORDS + word] = fours;
  }

  /** Without vectors, a product for every count costs more than the caller's own search. */
  @Override
  public boolean markHighest(
      long[] planes, int depth, short[] gains, int k, int least, short[] scratch, long[] found) {
    return false;
  }
}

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

  @Override
  public int highest(long[] planes, int depth) {
    // The counts that agree with the highest in the digits so far.
    long a = -1;
    long b = -1;
    long c = -1;
    long d = -1;
    long e = -1;
    long f = -1;
    long g = -1;
    long h = -1;
    int highest = 0;
    for (int plane = depth - 1; plane >= 0; plane--) {
      int at = plane * WORDS;
      long any = (a & planes[at]) | (b & planes[at + 1]) | (c & planes[at + 2]);
      any |= (d & planes[at + 3]) | (e & planes[at + 4]) | (f & planes[at + 5]);
      any |= (g & planes[at + 6]) | (h & planes[at + 7]);
      long none = ~(any | -any) >> 63;
      highest |= (1 << plane) & ~(int) none;
      a &= planes[at] | none;
      b &= planes[at + 1] | none;
      c &= planes[at + 2] | none;
      d &= planes[at + 3] | none;
      e &= planes[at + 4] | none;
      f &= planes[at + 5] | none;
      g &= planes[at + 6] | none;
      h &= planes[at + 7] | none;
    }
    return highest;
  }

  @Override
  public boolean match(
      long[] planes, int lowest, int depth, int count, long[] masks, int first, long[] found) {
    long a = masks[first];
    long b = masks[first + 1];
    long c = masks[first + 2];
    long d = masks[first + 3];
    long e = masks[first + 4];
    long f = masks[first + 5];
    long g = masks[first + 6];
    long h = masks[first + 7];
    for (int plane = lowest; plane < depth; plane++) {
      int at = plane * WORDS;
      long unlessSet = (count >>> plane & 1) - 1L;
      a &= planes[at] ^ unlessSet;
      b &= planes[at + 1] ^ unlessSet;
      c &= planes[at + 2] ^ unlessSet;
      d &= planes[at + 3] ^ unlessSet;
      e &= planes[at + 4] ^ unlessSet;
      f &= planes[at + 5] ^ unlessSet;
      g &= planes[at + 6] ^ unlessSet;
      h &= planes[at + 7] ^ unlessSet;
    }
    found[0] = a;
    found[1] = b;
    found[2] = c;
    found[3] = d;
    found[4] = e;
    found[5] = f;
    found[6] = g;
    found[7] = h;
    return (a | b | c | d | e | f | g | h) != 0;
  }
}

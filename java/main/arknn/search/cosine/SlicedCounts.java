package arknn.search.cosine;

import static arknn.simd.BitKernels.WORDS;

/**
 * Questions about {@link arknn.simd.BitKernels bit-sliced} counts. The words are kept in locals,
 * which is quick even before the optimising compiler has seen them.
 */
final class SlicedCounts {
  private SlicedCounts() {}

  /** The greatest of the counts. */
  static int highest(long[] planes, int depth) {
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

  /**
   * Marks in {@code found} the counts that agree with {@code count} from the {@code lowest} plane
   * up, among those marked in the words of {@code masks} from {@code first} on. Returns whether
   * there are any.
   */
  static boolean match(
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

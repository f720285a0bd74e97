package arknn.search.ranked;

import arknn.simd.DistanceKernels;

/**
 * Distances as ints that the {@link DistanceKernels} can sort. A <i>code</i> is the upper half of a
 * distance's bits. A <i>key</i> is a shortened code with an index in its low bits, so keys that
 * differ only there may stand for different distances, and must be put in order by those.
 */
final class DistanceKeys {
  private static final int CODE_MANTISSA_BITS = 20;

  private DistanceKeys() {}

  static double distance(int code, int lowerHalf) {
    return Double.longBitsToDouble((long) code << 32 | Integer.toUnsignedLong(lowerHalf));
  }

  /** The low bits of a key that hold an index below {@code count}. */
  static int indexMask(int count) {
    return (1 << (Integer.SIZE - Integer.numberOfLeadingZeros(count))) - 1;
  }

  /** Whether keys tell apart the roots of all whole numbers up to {@code greatestSquare}. */
  static boolean separates(double greatestSquare, int indexMask) {
    int lost = Integer.bitCount(indexMask >>> DistanceKernels.CODE_SHIFT);
    return lost < CODE_MANTISSA_BITS && 4 * greatestSquare < 1 << (CODE_MANTISSA_BITS - lost);
  }
}

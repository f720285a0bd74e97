package arknn.simd;

import static arknn.simd.Species.LONGS;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;

/** The bit kernels on the Vector API. */
final class VectorBitKernels implements BitKernels {
  private static final int MOST_PLANES = 8;
  private static final BitKernels SCALAR = new ScalarBitKernels();

  @Override
  public void addColumns(long[] bits, int[] starts, int count, long[] planes, int depth) {
    if (depth > MOST_PLANES) {
      SCALAR.addColumns(bits, starts, count, planes, depth);
      return;
    }
    for (int word = 0; word < WORDS; word += LONGS.length()) {
      addWords(bits, starts, count, planes, word);
    }
  }

  /**
   * Four columns a step. The planes are locals, as vectors in an array would not stay in registers.
   */
  private static void addWords(long[] bits, int[] starts, int count, long[] planes, int word) {
    LongVector p0 = LongVector.zero(LONGS);
    LongVector p1 = LongVector.zero(LONGS);
    LongVector p2 = LongVector.zero(LONGS);
    LongVector p3 = LongVector.zero(LONGS);
    LongVector p4 = LongVector.zero(LONGS);
    LongVector p5 = LongVector.zero(LONGS);
    LongVector p6 = LongVector.zero(LONGS);
    LongVector p7 = LongVector.zero(LONGS);
    for (int i = 0; i < count; i += 4) {
      LongVector first = LongVector.fromArray(LONGS, bits, starts[i] + word);
      LongVector odd = first.lanewise(XOR, LongVector.fromArray(LONGS, bits, starts[i + 1] + word));
      LongVector twoA = first.lanewise(XOR, first.lanewise(XOR, p0).and(odd));
      p0 = p0.lanewise(XOR, odd);
      first = LongVector.fromArray(LONGS, bits, starts[i + 2] + word);
      odd = first.lanewise(XOR, LongVector.fromArray(LONGS, bits, starts[i + 3] + word));
      LongVector twoB = first.lanewise(XOR, first.lanewise(XOR, p0).and(odd));
      p0 = p0.lanewise(XOR, odd);
      odd = twoA.lanewise(XOR, twoB);
      LongVector into2 = twoA.lanewise(XOR, twoA.lanewise(XOR, p1).and(odd));
      p1 = p1.lanewise(XOR, odd);
      LongVector into3 = into2.and(p2);
      p2 = p2.lanewise(XOR, into2);
      LongVector into4 = into3.and(p3);
      p3 = p3.lanewise(XOR, into3);
      LongVector into5 = into4.and(p4);
      p4 = p4.lanewise(XOR, into4);
      LongVector into6 = into5.and(p5);
      p5 = p5.lanewise(XOR, into5);
      LongVector into7 = into6.and(p6);
      p6 = p6.lanewise(XOR, into6);
      p7 = p7.lanewise(XOR, into7);
    }
    p0.intoArray(planes, word);
    p1.intoArray(planes, WORDS + word);
    p2.intoArray(planes, 2 * WORDS + word);
    p3.intoArray(planes, 3 * WORDS + word);
    p4.intoArray(planes, 4 * WORDS + word);
    p5.intoArray(planes, 5 * WORDS + word);
    p6.intoArray(planes, 6 * WORDS + word);
    p7.intoArray(planes, 7 * WORDS + word);
  }

  /** Each digit waits for the one before, so vectors would gain nothing. */
  @Override
  public int highest(long[] planes, int depth) {
    return SCALAR.highest(planes, depth);
  }

  @Override
  public boolean match(
      long[] planes, int lowest, int depth, int count, long[] masks, int first, long[] found) {
    long any = 0;
    for (int word = 0; word < WORDS; word += LONGS.length()) {
      LongVector equal = LongVector.fromArray(LONGS, masks, first + word);
      for (int plane = lowest; plane < depth; plane++) {
        LongVector unlessSet = LongVector.broadcast(LONGS, (count >>> plane & 1) - 1L);
        LongVector digit = LongVector.fromArray(LONGS, planes, plane * WORDS + word);
        equal = equal.and(digit.lanewise(XOR, unlessSet));
      }
      equal.intoArray(found, word);
      any |= equal.reduceLanes(OR);
    }
    return any != 0;
  }
}

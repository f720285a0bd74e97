package arknn.simd;

import static arknn.simd.Species.LONGS;
import static arknn.simd.Species.SHORTS;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;

/** The bit kernels on the Vector API. */
final class VectorBitKernels implements BitKernels {
  private static final int MOST_PLANES = 8;
  // The scratch array holds each count's upper product, and then the maxima of their lanes.
  private static final int MAXIMA = COUNTS;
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

  @Override
  public boolean markHighest(
      long[] planes, int depth, short[] gains, int k, int least, short[] scratch, long[] found) {
    if (depth > MOST_PLANES || 2 * k > SHORTS.length()) {
      return false;
    }
    ShortVector.zero(SHORTS).intoArray(scratch, MAXIMA);
    for (int word = 0; word < WORDS; word += LONGS.length()) {
      multiply(planes, word, gains, scratch);
    }
    int floor = Math.max(Math.max(1, least), kthMaximum(scratch, k));
    for (int word = 0; word < WORDS; word += LONGS.length()) {
      mark(scratch, word, floor, found);
    }
    return true;
  }

  /** Turn by turn, each byte of the planes gives up one of its eight counts. */
  private static void multiply(long[] planes, int word, short[] gains, short[] scratch) {
    LongVector p0 = LongVector.fromArray(LONGS, planes, word);
    LongVector p1 = LongVector.fromArray(LONGS, planes, WORDS + word);
    LongVector p2 = LongVector.fromArray(LONGS, planes, 2 * WORDS + word);
    LongVector p3 = LongVector.fromArray(LONGS, planes, 3 * WORDS + word);
    LongVector p4 = LongVector.fromArray(LONGS, planes, 4 * WORDS + word);
    LongVector p5 = LongVector.fromArray(LONGS, planes, 5 * WORDS + word);
    LongVector p6 = LongVector.fromArray(LONGS, planes, 6 * WORDS + word);
    LongVector p7 = LongVector.fromArray(LONGS, planes, 7 * WORDS + word);
    LongVector digit = LongVector.broadcast(LONGS, 0x0101010101010101L);
    LongVector lowBytes = LongVector.broadcast(LONGS, 0x00ff00ff00ff00ffL);
    ShortVector maxima = ShortVector.fromArray(SHORTS, scratch, MAXIMA);
    for (int bit = 0; bit < Byte.SIZE; bit++) {
      LongVector counts =
          p0.and(digit)
              .lanewise(LSHR, bit)
              .add(p1.and(digit).lanewise(LSHR, bit).lanewise(LSHL, 1))
              .add(p2.and(digit).lanewise(LSHR, bit).lanewise(LSHL, 2))
              .add(p3.and(digit).lanewise(LSHR, bit).lanewise(LSHL, 3))
              .add(p4.and(digit).lanewise(LSHR, bit).lanewise(LSHL, 4))
              .add(p5.and(digit).lanewise(LSHR, bit).lanewise(LSHL, 5))
              .add(p6.and(digit).lanewise(LSHR, bit).lanewise(LSHL, 6))
              .add(p7.and(digit).lanewise(LSHR, bit).lanewise(LSHL, 7));
      digit = digit.add(digit);
      int at = bit * LANES + word * LANES / WORDS;
      ShortVector low = counts.and(lowBytes).reinterpretAsShorts();
      ShortVector high = counts.lanewise(LSHR, Byte.SIZE).and(lowBytes).reinterpretAsShorts();
      ShortVector lowProducts = low.mul(ShortVector.fromArray(SHORTS, gains, at));
      ShortVector highProducts = high.mul(ShortVector.fromArray(SHORTS, gains, at + COUNTS / 2));
      lowProducts.add(low).intoArray(scratch, at);
      highProducts.add(high).intoArray(scratch, at + COUNTS / 2);
      maxima = maxima.max(lowProducts).max(highProducts);
    }
    maxima.intoArray(scratch, MAXIMA);
  }

  /** It is seldom far below the k-th highest of all products. */
  private static int kthMaximum(short[] scratch, int k) {
    ShortVector maxima = ShortVector.fromArray(SHORTS, scratch, MAXIMA);
    short highest = 0;
    for (int rank = 0; rank < k; rank++) {
      highest = maxima.reduceLanes(MAX);
      maxima = maxima.blend(ShortVector.zero(SHORTS), maxima.eq(highest));
    }
    return highest;
  }

  /** A mark is the sign of a difference, which is quicker to get than a mask. */
  private static void mark(short[] scratch, int word, int floor, long[] found) {
    ShortVector below = ShortVector.broadcast(SHORTS, (short) (floor - 1));
    LongVector signs = LongVector.broadcast(LONGS, 0x8000800080008000L);
    LongVector marks = LongVector.zero(LONGS);
    for (int bit = 0; bit < Short.SIZE; bit++) {
      ShortVector products =
          ShortVector.fromArray(SHORTS, scratch, bit * LANES + word * LANES / WORDS);
      marks = marks.lanewise(LSHR, 1).add(below.sub(products).reinterpretAsLongs().and(signs));
    }
    marks.intoArray(found, word);
  }
}

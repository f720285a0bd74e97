package arknn.simd;

import static arknn.simd.Species.DOUBLES;
import static arknn.simd.Species.INTS;
import static arknn.simd.Species.LONGS;

import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;

/** The distance kernels on the Vector API. */
final class VectorDistanceKernels implements DistanceKernels {
  private static final int[] COUNTING = IntStream.range(0, LANES).toArray();
  private static final VectorShuffle<Integer> EVEN_THEN_ODD =
      VectorShuffle.fromOp(INTS, i -> 2 * i % INTS.length() + 2 * i / INTS.length());

  @Override
  public void addSquares(
      double[][] columns, double[] queries, int count, double[] sums, int length) {
    int c = 0;
    for (; c + 4 <= count; c += 4) {
      addFourSquares(columns, queries, c, sums, length);
    }
    for (; c < count; c++) {
      addSquare(columns[c], queries[c], sums, length);
    }
  }

  /** Four columns a pass share one load and one store of the sums. */
  private static void addFourSquares(
      double[][] columns, double[] queries, int first, double[] sums, int length) {
    double[] a = columns[first];
    double[] b = columns[first + 1];
    double[] c = columns[first + 2];
    double[] d = columns[first + 3];
    DoubleVector queryA = DoubleVector.broadcast(DOUBLES, queries[first]);
    DoubleVector queryB = DoubleVector.broadcast(DOUBLES, queries[first + 1]);
    DoubleVector queryC = DoubleVector.broadcast(DOUBLES, queries[first + 2]);
    DoubleVector queryD = DoubleVector.broadcast(DOUBLES, queries[first + 3]);
    for (int s = 0; s < length; s += DOUBLES.length()) {
      DoubleVector fromA = queryA.sub(DoubleVector.fromArray(DOUBLES, a, s));
      DoubleVector fromB = queryB.sub(DoubleVector.fromArray(DOUBLES, b, s));
      DoubleVector fromC = queryC.sub(DoubleVector.fromArray(DOUBLES, c, s));
      DoubleVector fromD = queryD.sub(DoubleVector.fromArray(DOUBLES, d, s));
      DoubleVector.fromArray(DOUBLES, sums, s)
          .add(fromA.mul(fromA))
          .add(fromB.mul(fromB))
          .add(fromC.mul(fromC))
          .add(fromD.mul(fromD))
          .intoArray(sums, s);
    }
  }

  private static void addSquare(double[] column, double query, double[] sums, int length) {
    DoubleVector queries = DoubleVector.broadcast(DOUBLES, query);
    for (int s = 0; s < length; s += DOUBLES.length()) {
      DoubleVector from = queries.sub(DoubleVector.fromArray(DOUBLES, column, s));
      DoubleVector.fromArray(DOUBLES, sums, s).add(from.mul(from)).intoArray(sums, s);
    }
  }

  @Override
  public void makeKeys(
      double[] distances, int from, int count, int indexMask, int flip, int[] keys) {
    IntVector counting = IntVector.fromArray(INTS, COUNTING, 0);
    LongVector upperHalf = LongVector.broadcast(LONGS, -1L << 32);
    int i = 0;
    for (; i + INTS.length() <= count; i += INTS.length()) {
      LongVector first = DoubleVector.fromArray(DOUBLES, distances, from + i).reinterpretAsLongs();
      LongVector second =
          DoubleVector.fromArray(DOUBLES, distances, from + i + DOUBLES.length())
              .reinterpretAsLongs();
      first
          .lanewise(VectorOperators.LSHR, 32)
          .or(second.and(upperHalf))
          .reinterpretAsInts()
          .rearrange(EVEN_THEN_ODD)
          .min(FARTHEST)
          .max(FLOOR)
          .sub(FLOOR)
          .lanewise(VectorOperators.LSHL, CODE_SHIFT)
          .and(~indexMask)
          .or(counting.add(i).lanewise(VectorOperators.XOR, flip))
          .intoArray(keys, i);
    }
    for (; i < count; i++) {
      keys[i] = ScalarDistanceKernels.cappedKey(distances[from + i], indexMask, i ^ flip);
    }
  }

  @Override
  public void gatherKeys(
      int[] codes, int[] strips, int first, int count, int offset, int indexMask, int[] keys) {
    IntVector floor = IntVector.broadcast(INTS, FLOOR);
    IntVector kept = IntVector.broadcast(INTS, ~indexMask);
    for (int lane = 0; lane < LANES; lane += INTS.length()) {
      for (int i = 0; i < count; i++) {
        IntVector.fromArray(INTS, codes, strips[first + i] + offset - i + lane)
            .max(floor)
            .sub(floor)
            .lanewise(VectorOperators.LSHL, CODE_SHIFT)
            .and(kept)
            .or(IntVector.broadcast(INTS, i))
            .intoArray(keys, LANES * i + lane);
      }
    }
  }

  @Override
  public void nextLowest(int[] keys, int count, int[] sorted, int rank) {
    IntVector top = IntVector.broadcast(INTS, Integer.MAX_VALUE);
    for (int lane = 0; lane < LANES; lane += INTS.length()) {
      int at = LANES * rank + lane;
      IntVector shift = top.sub(IntVector.fromArray(INTS, sorted, at - LANES));
      IntVector a = top;
      IntVector b = top;
      IntVector c = top;
      IntVector d = top;
      for (int i = 0; i < count; i++) {
        IntVector key = IntVector.fromArray(INTS, keys, LANES * i + lane).add(shift);
        d = d.min(c.max(key));
        c = c.min(b.max(key));
        b = b.min(a.max(key));
        a = a.min(key);
      }
      a.sub(shift).intoArray(sorted, at);
      b.sub(shift).intoArray(sorted, at + LANES);
      c.sub(shift).intoArray(sorted, at + 2 * LANES);
      d.sub(shift).intoArray(sorted, at + 3 * LANES);
    }
  }
}

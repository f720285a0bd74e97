package arknn.simd;

import static arknn.simd.Species.DOUBLES;
import static arknn.simd.Species.FLOATS;
import static arknn.simd.Species.HALF_FLOATS;
import static arknn.simd.Species.INTS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** The kernels on the Vector API. Each loop has its own method, so that it is inlined whole. */
final class VectorKernels implements Kernels {
  private static final int LANE_BITS = Integer.numberOfTrailingZeros(FLOATS.length());
  private static final int ORDERED_NEGATIVE_INFINITY =
      ScalarKernels.ordered(Float.floatToIntBits(Float.NEGATIVE_INFINITY));

  @Override
  public void addProducts(float[][] columns, float[] weights, int count, float[] sums, int length) {
    int c = 0;
    for (; c + 4 <= count; c += 4) {
      addFourProducts(columns, weights, c, sums, length);
    }
    for (; c < count; c++) {
      addProduct(columns[c], weights[c], sums, length);
    }
  }

  /** Four columns a pass share one load and one store of the sums. */
  private static void addFourProducts(
      float[][] columns, float[] weights, int first, float[] sums, int length) {
    float[] a = columns[first];
    float[] b = columns[first + 1];
    float[] c = columns[first + 2];
    float[] d = columns[first + 3];
    FloatVector weightA = FloatVector.broadcast(FLOATS, weights[first]);
    FloatVector weightB = FloatVector.broadcast(FLOATS, weights[first + 1]);
    FloatVector weightC = FloatVector.broadcast(FLOATS, weights[first + 2]);
    FloatVector weightD = FloatVector.broadcast(FLOATS, weights[first + 3]);
    for (int s = 0; s < length; s += FLOATS.length()) {
      FloatVector.fromArray(FLOATS, sums, s)
          .add(FloatVector.fromArray(FLOATS, a, s).mul(weightA))
          .add(FloatVector.fromArray(FLOATS, b, s).mul(weightB))
          .add(FloatVector.fromArray(FLOATS, c, s).mul(weightC))
          .add(FloatVector.fromArray(FLOATS, d, s).mul(weightD))
          .intoArray(sums, s);
    }
  }

  private static void addProduct(float[] column, float weight, float[] sums, int length) {
    FloatVector weights = FloatVector.broadcast(FLOATS, weight);
    for (int s = 0; s < length; s += FLOATS.length()) {
      FloatVector.fromArray(FLOATS, sums, s)
          .add(FloatVector.fromArray(FLOATS, column, s).mul(weights))
          .intoArray(sums, s);
    }
  }

  @Override
  public void countBits(int[] bits, int[] starts, int count, int[] tallies) {
    IntVector ones = IntVector.broadcast(INTS, 0x01010101);
    for (int lane = 0; lane < BLOCK; lane += INTS.length()) {
      // Eight locals, because vectors in an array would not stay in registers.
      IntVector t0 = IntVector.zero(INTS);
      IntVector t1 = IntVector.zero(INTS);
      IntVector t2 = IntVector.zero(INTS);
      IntVector t3 = IntVector.zero(INTS);
      IntVector t4 = IntVector.zero(INTS);
      IntVector t5 = IntVector.zero(INTS);
      IntVector t6 = IntVector.zero(INTS);
      IntVector t7 = IntVector.zero(INTS);
      for (int i = 0; i < count; i++) {
        IntVector word = IntVector.fromArray(INTS, bits, starts[i] + lane);
        t0 = t0.add(word.and(ones));
        t1 = t1.add(word.lanewise(LSHR, 1).and(ones));
        t2 = t2.add(word.lanewise(LSHR, 2).and(ones));
        t3 = t3.add(word.lanewise(LSHR, 3).and(ones));
        t4 = t4.add(word.lanewise(LSHR, 4).and(ones));
        t5 = t5.add(word.lanewise(LSHR, 5).and(ones));
        t6 = t6.add(word.lanewise(LSHR, 6).and(ones));
        t7 = t7.add(word.lanewise(LSHR, 7).and(ones));
      }
      t0.intoArray(tallies, lane);
      t1.intoArray(tallies, BLOCK + lane);
      t2.intoArray(tallies, 2 * BLOCK + lane);
      t3.intoArray(tallies, 3 * BLOCK + lane);
      t4.intoArray(tallies, 4 * BLOCK + lane);
      t5.intoArray(tallies, 5 * BLOCK + lane);
      t6.intoArray(tallies, 6 * BLOCK + lane);
      t7.intoArray(tallies, 7 * BLOCK + lane);
    }
  }

  @Override
  public void addTallies(int[] tallies, float[] sums, int first, int length) {
    IntVector lowByte = IntVector.broadcast(INTS, 255);
    for (int s = 0; s < length; s += INTS.length()) {
      IntVector counts =
          IntVector.fromArray(INTS, tallies, s & 127).lanewise(LSHR, s >>> 7 << 3).and(lowByte);
      FloatVector.fromArray(FLOATS, sums, first + s)
          .add(counts.convert(VectorOperators.I2F, 0))
          .intoArray(sums, first + s);
    }
  }

  @Override
  public void addQuadratic(float[] column, double linear, double square, double[] out, int length) {
    for (int s = 0; s < length; s += DOUBLES.length()) {
      DoubleVector values =
          (DoubleVector)
              FloatVector.fromArray(HALF_FLOATS, column, s)
                  .convertShape(VectorOperators.F2D, DOUBLES, 0);
      DoubleVector.fromArray(DOUBLES, out, s)
          .add(values.mul(square).add(linear).mul(values))
          .intoArray(out, s);
    }
  }

  @Override
  public float kthHighest(float[] values, int length, int k) {
    // It is the lowest of the values that fewer than k exceed. Counting takes no branch.
    FloatVector none = FloatVector.broadcast(FLOATS, Float.POSITIVE_INFINITY);
    FloatVector lowest = none;
    for (int s = 0; s < length; s += FLOATS.length()) {
      FloatVector own = FloatVector.fromArray(FLOATS, values, s);
      FloatVector above = FloatVector.zero(FLOATS);
      for (int other = 0; other < length; other++) {
        above = above.add(FloatVector.zero(FLOATS).blend(1, own.lt(values[other])));
      }
      lowest = lowest.min(none.blend(own, above.lt(k)));
    }
    return lowest.reduceLanes(VectorOperators.MIN);
  }

  @Override
  public void affine(
      float[] values, float offset, float[] gains, float[] biases, float[] out, int length) {
    FloatVector offsets = FloatVector.broadcast(FLOATS, offset);
    for (int s = 0; s < length; s += FLOATS.length()) {
      FloatVector.fromArray(FLOATS, values, s)
          .add(offsets)
          .mul(FloatVector.fromArray(FLOATS, gains, s))
          .add(FloatVector.fromArray(FLOATS, biases, s))
          .intoArray(out, s);
    }
  }

  @Override
  public void foldMax(float[] values, int length, float[] maxima, int groups) {
    for (int g = 0; g < groups; g += FLOATS.length()) {
      // Float max() is six instructions deep, for the sake of NaN; see ScalarKernels.ordered.
      IntVector greatest = IntVector.broadcast(INTS, ORDERED_NEGATIVE_INFINITY);
      for (int s = g; s < length; s += groups) {
        IntVector bits = FloatVector.fromArray(FLOATS, values, s).reinterpretAsInts();
        greatest = greatest.max(bits.lanewise(XOR, bits.lanewise(ASHR, 31).lanewise(LSHR, 1)));
      }
      greatest
          .lanewise(XOR, greatest.lanewise(ASHR, 31).lanewise(LSHR, 1))
          .reinterpretAsFloats()
          .intoArray(maxima, g);
    }
  }

  @Override
  public int collectAtLeast(float[] values, int length, float bound, int[] slots) {
    // A branch on each vector would be mispredicted at every hit, so hits are first marked in bits.
    // The mark is the sign of a difference, which is quicker to get than a mask.
    FloatVector below = FloatVector.broadcast(FLOATS, Math.nextDown(bound));
    int lanes = FLOATS.length();
    int count = 0;
    for (int first = 0; first < length; first += lanes * Integer.SIZE) {
      IntVector marks = IntVector.zero(INTS);
      for (int s = first, end = Math.min(length, first + lanes * Integer.SIZE);
          s < end;
          s += lanes) {
        IntVector difference =
            below.sub(FloatVector.fromArray(FLOATS, values, s)).reinterpretAsInts();
        marks =
            marks.or(difference.and(Integer.MIN_VALUE).lanewise(LSHR, (s - first) >>> LANE_BITS));
      }
      count = listMarks(marks.toArray(), first, slots, count);
    }
    return count;
  }

  /** Appends the slots {@code first + n * lanes + lane} whose n-th bit from the top is set. */
  private static int listMarks(int[] marks, int first, int[] slots, int start) {
    int marked = 0;
    for (int lane = 0; lane < marks.length; lane++) {
      marked |= (marks[lane] | -marks[lane]) >>> 31 << lane;
    }
    int count = start;
    for (; marked != 0; marked &= marked - 1) {
      int lane = Integer.numberOfTrailingZeros(marked);
      for (int rest = marks[lane]; rest != 0; rest &= rest - 1) {
        slots[count++] = first + (31 - Integer.numberOfTrailingZeros(rest)) * marks.length + lane;
      }
    }
    return count;
  }

  @Override
  public int nextOutside(
      int[] features, double[] values, int from, int size, double[] lows, double[] highs) {
    int p = from;
    while (true) {
      p = skipInside(features, values, p, size, lows, highs);
      int end = Math.min(size, p + DOUBLES.length());
      p = ScalarKernels.firstOutside(features, values, p, end, lows, highs);
      if (p < end || end == size) {
        return p;
      }
    }
  }

  /** Passes whole vectors of consecutive features for as long as their values are within bounds. */
  private static int skipInside(
      int[] features, double[] values, int from, int size, double[] lows, double[] highs) {
    int last = DOUBLES.length() - 1;
    int p = from;
    for (; p + last < size && features[p + last] - features[p] == last; p += DOUBLES.length()) {
      DoubleVector own = DoubleVector.fromArray(DOUBLES, values, p);
      if (own.lt(DoubleVector.fromArray(DOUBLES, lows, features[p]))
          .or(DoubleVector.fromArray(DOUBLES, highs, features[p]).lt(own))
          .anyTrue()) {
        break;
      }
    }
    return p;
  }
}

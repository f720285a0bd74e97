package arknn.simd;

import static arknn.simd.Species.FLOATS;
import static arknn.simd.Species.INTS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** The code kernels on the Vector API. */
final class VectorCodeKernels implements CodeKernels {
  @Override
  public void addSquares(int[] words, int[] query, int first, int[] sums, int length) {
    IntVector top = IntVector.broadcast(INTS, TOP);
    IntVector fromA = IntVector.broadcast(INTS, query[first]);
    IntVector fromB = IntVector.broadcast(INTS, query[first + 1]);
    IntVector fromC = IntVector.broadcast(INTS, query[first + 2]);
    for (int s = 0; s < length; s += INTS.length()) {
      IntVector word = IntVector.fromArray(INTS, words, s);
      IntVector a = word.and(top).sub(fromA);
      IntVector b = word.lanewise(LSHR, BITS).and(top).sub(fromB);
      IntVector c = word.lanewise(LSHR, 2 * BITS).sub(fromC);
      IntVector.fromArray(INTS, sums, s)
          .add(a.mul(a))
          .add(b.mul(b))
          .add(c.mul(c))
          .intoArray(sums, s);
    }
  }

  @Override
  public void addProducts(
      int[][] columns, int[] weights, int first, int shift, int[] sums, int length) {
    int[] columnA = columns[first];
    int[] columnB = columns[first + 1];
    int[] columnC = columns[first + 2];
    int[] columnD = columns[first + 3];
    IntVector wholeA = IntVector.broadcast(INTS, weights[2 * first]);
    IntVector highA = IntVector.broadcast(INTS, weights[2 * first + 1]);
    IntVector wholeB = IntVector.broadcast(INTS, weights[2 * first + 2]);
    IntVector highB = IntVector.broadcast(INTS, weights[2 * first + 3]);
    IntVector wholeC = IntVector.broadcast(INTS, weights[2 * first + 4]);
    IntVector highC = IntVector.broadcast(INTS, weights[2 * first + 5]);
    IntVector wholeD = IntVector.broadcast(INTS, weights[2 * first + 6]);
    IntVector highD = IntVector.broadcast(INTS, weights[2 * first + 7]);
    for (int s = 0; s < length; s += INTS.length()) {
      IntVector a = IntVector.fromArray(INTS, columnA, s);
      IntVector b = IntVector.fromArray(INTS, columnB, s);
      IntVector c = IntVector.fromArray(INTS, columnC, s);
      IntVector d = IntVector.fromArray(INTS, columnD, s);
      a.mul(wholeA)
          .add(b.mul(wholeB))
          .add(c.mul(wholeC))
          .add(d.mul(wholeD))
          .add(a.lanewise(ASHR, 16).mul(highA))
          .add(b.lanewise(ASHR, 16).mul(highB))
          .add(c.lanewise(ASHR, 16).mul(highC))
          .add(d.lanewise(ASHR, 16).mul(highD))
          .lanewise(ASHR, shift)
          .add(IntVector.fromArray(INTS, sums, s))
          .intoArray(sums, s);
    }
  }

  @Override
  public float greatestMagnitude(float[] values, float least, int length) {
    IntVector magnitude = IntVector.broadcast(INTS, Integer.MAX_VALUE);
    IntVector greatest = IntVector.broadcast(INTS, Float.floatToRawIntBits(least));
    for (int s = 0; s < length; s += INTS.length()) {
      greatest =
          greatest.max(FloatVector.fromArray(FLOATS, values, s).reinterpretAsInts().and(magnitude));
    }
    return Float.intBitsToFloat(greatest.reduceLanes(MAX));
  }

  @Override
  public void round(float[] values, float step, int[] codes, int length) {
    FloatVector steps = FloatVector.broadcast(FLOATS, step);
    FloatVector perStep = FloatVector.broadcast(FLOATS, 1 / step);
    FloatVector rounder = FloatVector.broadcast(FLOATS, ScalarCodeKernels.ROUNDER);
    for (int s = 0; s < length; s += INTS.length()) {
      FloatVector raised = FloatVector.fromArray(FLOATS, values, s).mul(perStep).add(rounder);
      raised.reinterpretAsInts().sub(rounder.reinterpretAsInts()).intoArray(codes, s);
      raised.sub(rounder).mul(steps).intoArray(values, s);
    }
  }

  @Override
  public void toFloats(
      int[] values, float factor, float offset, float[] scales, float[] out, int length) {
    FloatVector offsets = FloatVector.broadcast(FLOATS, offset);
    FloatVector factors = FloatVector.broadcast(FLOATS, factor);
    for (int s = 0; s < length; s += INTS.length()) {
      ((FloatVector) IntVector.fromArray(INTS, values, s).convert(I2F, 0))
          .mul(factors)
          .add(offsets)
          .mul(FloatVector.fromArray(FLOATS, scales, s))
          .intoArray(out, s);
    }
  }
}

package arknn.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The processor's widest vectors, up to a {@link Kernels#BLOCK}. Compute in no other width: the JIT
 * compiler's profile of the API is shared, and with two widths in it any kernel may box.
 */
final class Species {
  static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > Kernels.BLOCK
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  static final VectorSpecies<Double> DOUBLES = FLOATS.withLanes(double.class);
  static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
  static final VectorSpecies<Short> SHORTS = FLOATS.withLanes(short.class);
  static final VectorSpecies<Long> LONGS = FLOATS.withLanes(long.class);

  /** Only for loading floats that are at once widened to doubles. */
  static final VectorSpecies<Float> HALF_FLOATS =
      FLOATS.withShape(VectorShape.forBitSize(FLOATS.vectorBitSize() / 2));

  private Species() {}
}

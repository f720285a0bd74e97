package arknn.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The processor's widest vectors, up to a {@link Kernels#BLOCK}. */
final class Species {
  static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > Kernels.BLOCK
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  static final VectorSpecies<Double> DOUBLES = FLOATS.withLanes(double.class);
  static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
  static final VectorSpecies<Long> LONGS = FLOATS.withLanes(long.class);

  // As many lanes as the doubles have.
  static final VectorSpecies<Float> HALF_FLOATS =
      FLOATS.withShape(VectorShape.forBitSize(FLOATS.vectorBitSize() / 2));
  static final VectorSpecies<Integer> HALF_INTS = HALF_FLOATS.withLanes(int.class);

  private Species() {}
}

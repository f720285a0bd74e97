package arknn.learn.project;

import arknn.data.BadInputException;
import arknn.state.SeededRandom;
import java.util.Random;

/** Compressed sensing with a stored matrix of standard normal draws. */
public final class GaussianProjection extends MatrixProjection {
  private static final long MOST_ENTRIES = 1 << 27; // 1 GiB.

  private final int featureCount;
  private final int seed;
  private double[] matrix;

  public GaussianProjection(int featureCount, int dimensions, int seed) {
    super(dimensions);
    if ((long) featureCount * dimensions > MOST_ENTRIES) {
      throw new BadInputException(
          "a Gaussian matrix for %d features and %d dimensions would take over 1 GiB; use -p Sign, which stores none"
              .formatted(featureCount, dimensions));
    }
    this.featureCount = featureCount;
    this.seed = seed;
  }

  @Override
  double[] entries() {
    if (matrix == null) {
      int count = featureCount * dimensions();
      matrix = new double[count + STRIP]; // The last strip may read past its row.
      Random random = new SeededRandom(seed);
      for (int i = 0; i < count; i++) {
        matrix[i] = random.nextGaussian();
      }
    }
    return matrix;
  }

  @Override
  int locate(int feature, int first) {
    return feature * dimensions() + first;
  }
}

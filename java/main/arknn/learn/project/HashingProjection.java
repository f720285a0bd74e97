package arknn.learn.project;

import arknn.data.Features;
import java.util.Arrays;

/** The hashing trick: each feature adds its value to one dimension, or subtracts it. */
public final class HashingProjection implements Projection {
  private final int dimensions;
  private final FeatureHash hash;

  public HashingProjection(int dimensions, int seed) {
    this.dimensions = dimensions;
    hash = new FeatureHash(seed);
  }

  @Override
  public int dimensions() {
    return dimensions;
  }

  @Override
  public void project(Features x, double[] z) {
    Arrays.fill(z, 0);
    for (int p = 0; p < x.size(); p++) {
      long bits = hash.bits(x.index(p), 0);
      z[(int) ((bits >>> 1) % dimensions)] += (1 - 2 * (int) (bits & 1)) * x.value(p);
    }
  }
}

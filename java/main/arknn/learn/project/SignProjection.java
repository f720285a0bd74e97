package arknn.learn.project;

import java.util.Arrays;

/** Compressed sensing with a matrix of ±1 that is never stored: its signs are a feature's hash. */
public final class SignProjection extends MatrixProjection {
  /** For each byte, the strip of signs that its bits stand for. */
  private static final double[] SIGNS = new double[256 * STRIP];

  static {
    Arrays.setAll(SIGNS, i -> 1 - 2 * (((i / STRIP) >>> (i % STRIP)) & 1));
  }

  private final FeatureHash hash;

  public SignProjection(int dimensions, int seed) {
    super(dimensions);
    hash = new FeatureHash(seed);
  }

  @Override
  double[] entries() {
    return SIGNS;
  }

  @Override
  int locate(int feature, int first) {
    return STRIP * (int) ((hash.bits(feature, first >>> 6) >>> (first & 63)) & 0xFF);
  }
}

package arknn.state;

import java.util.Random;

/** Draws exactly as {@link Random} does, and can be saved, which that class's state cannot. */
public final class SeededRandom extends Random {
  private static final long serialVersionUID = 1L;
  private static final long MULTIPLIER = 0x5DEECE66DL;
  private static final long MASK = (1L << 48) - 1;

  private long state;
  private double spareGaussian;

  public SeededRandom(long seed) {
    super(seed); // Calls setSeed.
  }

  @Override
  public synchronized void setSeed(long seed) {
    state = (seed ^ MULTIPLIER) & MASK;
    spareGaussian = Double.NaN;
  }

  @Override
  protected int next(int bits) {
    state = (state * MULTIPLIER + 11) & MASK;
    return (int) (state >>> (48 - bits));
  }

  /** The polar method, which yields two values at a time. */
  @Override
  public synchronized double nextGaussian() {
    if (!Double.isNaN(spareGaussian)) {
      double spare = spareGaussian;
      spareGaussian = Double.NaN;
      return spare;
    }
    while (true) {
      double a = 2 * nextDouble() - 1;
      double b = 2 * nextDouble() - 1;
      double radius = a * a + b * b;
      if (radius > 0 && radius < 1) {
        double stretch = StrictMath.sqrt(-2 * StrictMath.log(radius) / radius);
        spareGaussian = b * stretch;
        return a * stretch;
      }
    }
  }

  public void persist(Archive archive) {
    state = archive.int64(state);
    spareGaussian = archive.real(spareGaussian);
  }
}

package arknn.learn.adjusting;

import arknn.data.Bits;
import arknn.search.Ranges;
import arknn.search.ranked.ScaledEuclidean;
import java.util.Random;

/** Draws the features that one member of an ensemble sees. */
public final class Subspaces {
  private Subspaces() {}

  /** A distance over about {@code meanShare} of the features, and over at least one. */
  public static ScaledEuclidean draw(int featureCount, double meanShare, int seed) {
    Random random = new Random(seed);
    double spread = (1 - meanShare) * featureCount * random.nextGaussian() * 0.5;
    long size = Math.min(featureCount, Math.max(1, Math.round(meanShare * featureCount + spread)));
    long[] chosen = new long[Bits.words(featureCount)];
    for (int drawn = 0; drawn < size; drawn++) {
      chooseFree(chosen, random.nextInt(featureCount - drawn));
    }
    return new ScaledEuclidean(new Ranges(featureCount), chosen);
  }

  /** Adds the feature that has {@code skipped} unchosen ones before it. */
  private static void chooseFree(long[] chosen, int skipped) {
    int word = 0;
    int left = skipped;
    for (; left >= Long.bitCount(~chosen[word]); word++) {
      left -= Long.bitCount(~chosen[word]);
    }
    long free = ~chosen[word];
    for (; left > 0; left--) {
      free &= free - 1;
    }
    chosen[word] |= Long.lowestOneBit(free);
  }
}

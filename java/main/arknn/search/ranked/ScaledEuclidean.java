package arknn.search.ranked;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.search.Ranges;
import java.util.Arrays;

/**
 * The Euclidean distance between two rows scaled by {@link Ranges}, over some of the features. This
 * is the definition: {@link DistanceWindow} gives the same bits.
 *
 * @param subspace the features that count, as a {@link Bits} set
 */
public record ScaledEuclidean(Ranges ranges, long[] subspace) {
  /** Over all features, with ranges that are still empty. */
  public static ScaledEuclidean over(int featureCount) {
    long[] all = new long[Bits.words(featureCount)];
    Arrays.fill(all, -1);
    return new ScaledEuclidean(new Ranges(featureCount), all);
  }

  public boolean uses(int feature) {
    return Bits.get(subspace, feature);
  }

  /** A feature on which the rows agree adds exactly 0, so only their non-zeros are merged. */
  public double between(Features a, Features b) {
    double sum = 0;
    for (int p = 0, q = 0; p < a.size() || q < b.size(); ) {
      int inA = p < a.size() ? a.index(p) : Integer.MAX_VALUE;
      int inB = q < b.size() ? b.index(q) : Integer.MAX_VALUE;
      int feature = Math.min(inA, inB);
      double ofA = inA == feature ? a.value(p++) : 0;
      double ofB = inB == feature ? b.value(q++) : 0;
      if (ofA != ofB && uses(feature)) {
        double difference = ranges.scale(feature, ofA) - ranges.scale(feature, ofB);
        sum += difference * difference;
      }
    }
    return Math.sqrt(sum);
  }
}

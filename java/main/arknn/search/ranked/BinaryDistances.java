package arknn.search.ranked;

import arknn.data.Features;
import arknn.search.BitIndex;

/** While all values are 0 or 1, a squared distance is {@code |x| + |y| - 2 x·y}. */
final class BinaryDistances implements DistanceIndex {
  private final ScaledEuclidean metric;
  private final BitIndex ones;
  private final float[] starts; // Minus half the number of ones in each row.
  private final float[] sums;
  private final Features.Builder counted = new Features.Builder();
  private int mostOnes;

  BinaryDistances(ScaledEuclidean metric, int capacity) {
    this.metric = metric;
    ones = new BitIndex(metric.ranges().featureCount(), capacity);
    starts = new float[capacity];
    sums = new float[capacity];
  }

  @Override
  public void add(Features y, int slot) {
    ones.toggle(y, slot);
    int count = 0;
    for (int p = 0; p < y.size(); p++) {
      count += metric.uses(y.index(p)) ? 1 : 0;
    }
    mostOnes = Math.max(mostOnes, count);
    starts[slot] = -0.5f * count;
  }

  @Override
  public void remove(Features y, int slot) {
    ones.toggle(y, slot);
  }

  @Override
  public double measure(Features x, double[] squares, int limit) {
    for (int p = 0; p < x.size(); p++) {
      int feature = x.index(p);
      if (metric.uses(feature) && metric.ranges().span(feature) == 1) {
        counted.add(feature, 1);
      }
    }
    Features query = counted.build();
    System.arraycopy(starts, 0, sums, 0, limit);
    ones.addDots(query, sums, limit);
    float own = query.size();
    for (int slot = 0; slot < limit; slot++) {
      squares[slot] = own - 2 * sums[slot];
    }
    return query.size() + mostOnes;
  }
}

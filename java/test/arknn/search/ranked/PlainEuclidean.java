package arknn.search.ranked;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The scaled Euclidean distance and its ranges, written literally on dense rows. */
public final class PlainEuclidean {
  private final double[] low;
  private final double[] high;
  private final int[] features;

  public PlainEuclidean(int width) {
    this(width, IntStream.range(0, width).toArray());
  }

  public PlainEuclidean(int width, int[] features) {
    low = new double[width];
    high = new double[width];
    this.features = features;
  }

  public void widen(double[] x) {
    for (int i = 0; i < x.length; i++) {
      low[i] = Math.min(low[i], x[i]);
      high[i] = Math.max(high[i], x[i]);
    }
  }

  public double between(double[] a, double[] b) {
    double sum = 0;
    for (int i : features) {
      double width = high[i] - low[i];
      if (width != 0 && Double.isFinite(width)) {
        double difference = (a[i] - low[i]) / width - (b[i] - low[i]) / width;
        sum += difference * difference;
      }
    }
    return Math.sqrt(sum);
  }

  /** The items from nearest to farthest; of equals, the earlier. */
  public static <T> List<T> sorted(List<T> items, IntToDoubleFunction distanceAt) {
    double[] distances = IntStream.range(0, items.size()).mapToDouble(distanceAt).toArray();
    List<Integer> order = new ArrayList<>(IntStream.range(0, items.size()).boxed().toList());
    order.sort(Comparator.comparingDouble(i -> distances[i]));
    return order.stream().map(items::get).toList();
  }

  public static <T> List<T> first(int count, List<T> items) {
    return items.subList(0, Math.min(count, items.size()));
  }
}

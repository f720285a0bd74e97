package arknn.search.ranked;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.state.HeapSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DistanceWindowTest {
  @ParameterizedTest
  @EnumSource
  void givesTheBitsOfThePlainFormulaAsRowsComeAndGo(EuclideanData data) {
    int width = data.shape().featureCount();
    ScaledEuclidean metric = ScaledEuclidean.over(width);
    DistanceWindow window = new DistanceWindow(metric, 2000);
    PlainEuclidean plain = new PlainEuclidean(width);
    List<double[]> stored = new ArrayList<>();
    Random random = new Random(1);
    int arrival = 0;
    for (Row row : data.rows(1100)) {
      double[] x = row.features().toDense(width);
      double[] expected = stored.stream().mapToDouble(y -> plain.between(x, y)).toArray();
      assertArrayEquals(expected, Arrays.copyOf(window.distances(row.features()), window.size()));
      metric.ranges().widen(row.features(), window);
      plain.widen(x);
      window.add(row, arrival++);
      stored.add(x);
      int count = arrival == 900 ? stored.size() - 20 : random.nextInt(4) == 0 ? 1 : 0;
      int position = random.nextInt(stored.size() - count + 1);
      window.remove(position, count);
      stored.subList(position, position + count).clear();
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3})
  void givesThoseBitsWhenRareFeaturesSharePages(double negativeShare) {
    int width = 9000;
    ScaledEuclidean metric = ScaledEuclidean.over(width);
    DistanceWindow window = new DistanceWindow(metric, 100);
    Random random = new Random(4);
    Features.Builder builder = new Features.Builder();
    for (int arrival = 0; arrival < 400; arrival++) {
      int common = arrival < 200 ? 0 : width - 1;
      // From features that most rows have to those that hardly any has.
      random
          .doubles(30)
          .mapToInt(u -> Math.abs(common - (int) Math.pow(width, u) + 1))
          .distinct()
          .sorted()
          .forEach(feature -> builder.add(feature, random.nextDouble() - negativeShare));
      Features x = builder.build();
      double[] expected = new double[window.size()];
      Arrays.setAll(expected, position -> metric.between(x, window.row(position).features()));
      assertArrayEquals(expected, Arrays.copyOf(window.distances(x), window.size()));
      metric.ranges().widen(x, window);
      window.add(new Row(x, Labels.of(1)), arrival);
      if (window.size() == 100) {
        window.remove(random.nextInt(100), 1);
      }
    }
  }

  @Test
  void wideSparseRowsCostMemoryByTheirNonZeros() {
    ScaledEuclidean metric = ScaledEuclidean.over(34_000);
    DistanceWindow window = new DistanceWindow(metric, 1000);
    Random random = new Random(2);
    Features.Builder builder = new Features.Builder();
    for (int i = 0; i < 1000; i++) {
      random.ints(0, 34_000).distinct().limit(40).sorted().forEach(f -> builder.add(f, 1.5 + f));
      Row row = new Row(builder.build(), Labels.of(1));
      metric.ranges().widen(row.features(), window);
      window.add(row, i);
    }
    Features x = window.row(7).features();
    assertEquals(metric.between(x, window.row(900).features()), window.distances(x)[900]);
    assertTrue(HeapSize.of(window) < 4_000_000, "a dense window would take 272 MB");
  }

  @ParameterizedTest
  @EnumSource
  void aRankingAgreesWithAStableSortAtAnyDepth(EuclideanData data) {
    ScaledEuclidean metric = ScaledEuclidean.over(data.shape().featureCount());
    DistanceWindow window = new DistanceWindow(metric, 300);
    List<QueryOrder> rankings = List.of(QueryOrder.olderFirst(), QueryOrder.newerFirst());
    Random random = new Random(3);
    for (Row row : data.rows(300)) {
      int from = random.nextInt(window.size() + 1);
      double[] distances = window.distances(row.features());
      List<Integer> positions =
          new ArrayList<>(IntStream.range(from, window.size()).boxed().toList());
      for (QueryOrder ranking : rankings) {
        ranking.rank(window, row.features(), from, window.size());
        assertEquals(
            PlainEuclidean.sorted(positions, i -> distances[positions.get(i)]),
            IntStream.range(0, ranking.size()).mapToObj(ranking::position).toList());
        Collections.reverse(positions);
      }
      metric.ranges().widen(row.features(), window);
      window.add(row, window.size());
    }
  }
}

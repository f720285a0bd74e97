package arknn.search.sliding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Features;
import arknn.search.Nearest;
import arknn.search.Ring;
import arknn.state.HeapSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Both windows must find the rows and the distances of the plain formula, to the last bit. */
class EuclideanWindowTest {
  private static final double[] EXTREMES = {1e99, -1e60, 1e-300, Double.MIN_VALUE, 0, 1e-45, 1};

  private interface Column {
    double value(Random random, int row, int feature);
  }

  enum Data {
    BINARY((random, row, feature) -> random.nextInt(feature + 2) == 0 ? 1 : 0),
    NEARLY_BINARY((random, row, feature) -> random.nextInt(2) * (row % 97 == 96 ? 0.3 : 1)),
    COUNTS((random, row, feature) -> random.nextInt(6) == 0 ? random.nextInt(7) - 2 : 0),
    RARE((random, row, feature) -> random.nextInt(70) == 0 ? random.nextGaussian() : 0),
    DENSE((random, row, feature) -> random.nextGaussian() + feature),
    NEAR_TIES((random, row, feature) -> random.nextInt(2) + 1e-9 * random.nextInt(3)),
    CLOCKS((random, row, feature) -> 1.7e12 + (feature % 3 - 1) * row + random.nextDouble()),
    FAR_WITH_GAPS((random, row, feature) -> random.nextInt(200) == 0 ? 0 : 1e6 + random.nextInt(9)),
    SHRINKING((random, row, feature) -> random.nextGaussian() * Math.pow(0.9, row % 400)),
    OUTLIERS((random, row, feature) -> random.nextGaussian() / Math.pow(random.nextDouble(), 3)),
    EXTREME(
        (random, row, feature) ->
            EXTREMES[random.nextInt(EXTREMES.length)] * (random.nextInt(40) == 0 ? 1 : 1e-200));

    private final Column column;

    Data(Column column) {
      this.column = column;
    }
  }

  @ParameterizedTest
  @EnumSource
  void findsWhatThePlainFormulaFinds(Data data) {
    duel(data, 3, 1, 2, 50);
    duel(data, 4, 6, 50, 200);
    duel(data, 2, 150, 1, 600);
    duel(data, 11, 100, 5, 700);
  }

  @Test
  void windowsGrowPastTheirFirstCapacity() {
    duel(Data.COUNTS, 5, 1100, 3, 1250);
    duel(Data.CLOCKS, 4, Integer.MAX_VALUE, 3, 1100);
  }

  private static void duel(Data data, int width, int limit, int k, int rowCount) {
    Random random = new Random(limit);
    SparseWindow sparse = new SparseWindow(width, limit);
    ColumnWindow dense = new ColumnWindow(width, limit);
    List<double[]> rows = new ArrayList<>();
    for (int i = 0; i < rowCount; i++) {
      double[] x = new double[width];
      for (int j = 0; j < width; j++) {
        x[j] = data.column.value(random, i, j);
      }
      // Before and after the row is stored, as bagging asks.
      for (int pass = 0; pass < 2; pass++) {
        if (!rows.isEmpty()) {
          Map<Integer, Double> expected = plainSearch(rows, x, k);
          Nearest found = Nearest.withTies(k);
          sparse.search(Features.of(x), found);
          assertEquals(expected, byAge(found, sparse.ring()), "sparse, row " + i);
          found.clear();
          dense.search(x, found);
          assertEquals(expected, byAge(found, dense.ring()), "dense, row " + i);
        }
        if (pass == 0) {
          sparse.add(Features.of(x));
          dense.add(x);
          rows.add(0, x);
          rows.subList(Math.min(limit, rows.size()), rows.size()).clear();
        }
      }
    }
  }

  private static Map<Integer, Double> byAge(Nearest found, Ring ring) {
    Map<Integer, Double> distances = new TreeMap<>();
    for (int rank = 0; rank < found.size(); rank++) {
      distances.put(ring.age(found.id(rank)), found.distance(rank));
    }
    return distances;
  }

  private static Map<Integer, Double> plainSearch(List<double[]> rows, double[] x, int k) {
    double[] distances = new double[rows.size()];
    for (int j = 0; j < x.length; j++) {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (double[] row : rows) {
        low = Math.min(low, row[j]);
        high = Math.max(high, row[j]);
      }
      double scale = 1 / (high - low);
      for (int age = 0; Double.isFinite(scale) && age < distances.length; age++) {
        double difference = (x[j] - rows.get(age)[j]) * scale;
        distances[age] += difference * difference;
      }
    }
    double[] sorted = distances.clone();
    Arrays.sort(sorted);
    Map<Integer, Double> nearest = new TreeMap<>();
    for (int age = 0; age < distances.length; age++) {
      if (distances[age] <= sorted[Math.min(k, sorted.length) - 1]) {
        nearest.put(age, distances[age]);
      }
    }
    return nearest;
  }

  @Test
  void wideSparseRowsTakeMemoryByTheirValues() {
    SparseWindow window = new SparseWindow(40_000, 1000);
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      Features.Builder x = new Features.Builder();
      random.ints(0, 40_000).distinct().limit(20).sorted().forEach(j -> x.add(j, 0.5 + j % 3));
      window.add(x.build());
    }
    // Columns of floats would take 160 MB.
    assertTrue(HeapSize.of(window) < 5e6, () -> HeapSize.of(window) + " bytes");
  }
}

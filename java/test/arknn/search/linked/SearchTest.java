package arknn.search.linked;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The approximate search against a comparison of all rows. */
class SearchTest {
  private static final int LIMIT = 2500;
  private static final int CLUSTERS = 150;
  private static final int VOCABULARY = 400;

  private final Random random = new Random(2);

  /** A constant, noise round a cluster's centre, and words that the cluster favours. */
  private Point draw(int places, int words) {
    Random cluster = new Random(random.nextInt(CLUSTERS) * 0x9E3779B97F4A7C15L);
    Point x = new Point();
    x.reset(places, words);
    for (int place = 0; place < places; place++) {
      x.dense[place] =
          (float) (place == 0 ? 2 : cluster.nextGaussian() + random.nextGaussian() / 2);
    }
    IntStream.range(0, words)
        .map(i -> (i % 2 == 0 ? cluster : random).nextInt(VOCABULARY))
        .distinct()
        .forEach(
            column -> {
              x.columns[x.size] = column;
              x.values[x.size++] = 1 + random.nextFloat();
            });
    return x;
  }

  private static double[] unit(Point x) {
    double[] all = new double[x.dense.length + VOCABULARY];
    Arrays.setAll(all, i -> i < x.dense.length ? x.dense[i] : 0);
    for (int p = 0; p < x.size; p++) {
      all[x.dense.length + x.columns[p]] = x.values[p];
    }
    double length = Math.sqrt(dot(all, all));
    return Arrays.stream(all).map(value -> value / length).toArray();
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  @ParameterizedTest
  @CsvSource({"3, 0", "11, 0", "32, 0", "128, 0", "1, 16", "6, 4", "64, 16"})
  void findsNearlyAllOfTheNearestRowsAtEachTimeScale(int places, int words) {
    float[] ones = new float[places];
    Arrays.fill(ones, 1);
    LinkedWindow window = new LinkedWindow(LIMIT, new Metric(ones, new float[0]));
    Search search = new Search(window, 20);
    List<double[]> rows = new ArrayList<>();
    int[] found = new int[2];
    int queries = 0;
    for (int i = 0; i < LIMIT + 1000; i++) {
      Point x = draw(places, words);
      double[] query = unit(x);
      search.run(x, 0, window.size());
      if (i >= LIMIT && i % 10 == 0) {
        double[] cosines = new double[LIMIT];
        Arrays.setAll(cosines, age -> dot(query, rows.get(rows.size() - 1 - age)));
        found[0] += hits(search.longTerm(), cosines, LIMIT, 5);
        found[1] += hits(search.shortTerm(), cosines, 80, 1);
        queries++;
      }
      window.add(x, search.longTerm());
      rows.add(query);
    }
    assertTrue(found[0] >= 0.85 * 5 * queries, found[0] + " of " + 5 * queries);
    assertTrue(found[1] >= 0.6 * queries, found[1] + " of " + queries);
  }

  /** How many of the best of the newest rows were found. All similarities must be exact. */
  private static int hits(Neighbours found, double[] cosines, int newest, int best) {
    List<Integer> ages =
        IntStream.range(0, newest)
            .boxed()
            .sorted(Comparator.comparingDouble(age -> -cosines[age]))
            .limit(best)
            .toList();
    int hits = 0;
    for (int rank = 0; rank < found.size(); rank++) {
      assertEquals(cosines[found.age(rank)], found.similarity(rank), 1e-5);
      hits += ages.contains(found.age(rank)) ? 1 : 0;
    }
    return hits;
  }
}

package arknn.learn.clusters;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.OwnLearner.Neighbour;
import arknn.state.HeapSize;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusteredKnnTest {
  private static final int ROWS = 260;

  private interface Cell {
    double draw(Random random, int row, int feature);
  }

  /** Streams for each way of storing rows, and for each way in which floats could mislead. */
  enum Data {
    DENSE(20, (r, t, i) -> r.nextGaussian()),
    POSITIVE(20, (r, t, i) -> r.nextDouble()),
    ONE_FEATURE(1, (r, t, i) -> r.nextInt(7) - 3),
    GRID(3, (r, t, i) -> r.nextInt(3)),
    BINARY(150, (r, t, i) -> r.nextInt(40) == 0 ? 1 : 0),
    NARROW_BINARY(5, (r, t, i) -> r.nextInt(2)),
    SPARSE(150, (r, t, i) -> r.nextInt(30) == 0 ? r.nextDouble() * t : 0),
    SPARSE_SIGNED(150, (r, t, i) -> r.nextInt(30) == 0 ? r.nextGaussian() : 0),
    WIDE_SIGNED(600, (r, t, i) -> r.nextInt(6) == 0 ? r.nextGaussian() : 0),
    CHANGING_KIND(
        70, (r, t, i) -> t / 65 == 1 ? r.nextDouble() : r.nextInt(25) > 0 ? 0 : 1 + t / 195),
    NEAR_TIES(8, (r, t, i) -> r.nextInt(2) + 1e-8 * r.nextGaussian()),
    FAR_FROM_ZERO(8, (r, t, i) -> -1e6 + r.nextDouble()),
    WIDENING(8, (r, t, i) -> r.nextGaussian() * Math.pow(1.3, i % 2 * t)),
    TINY(8, (r, t, i) -> r.nextGaussian() * (i % 2 == 0 ? 1e-50 : 1e-25)),
    OUTLIERS(8, (r, t, i) -> r.nextDouble() * (r.nextInt(400) == 0 ? -1e60 : 1));

    private final int width;
    private final Cell cell;

    Data(int width, Cell cell) {
      this.width = width;
      this.cell = cell;
    }
  }

  private static OwnLearner learner(boolean dual, Shape shape, ClusterRules rules) {
    return dual ? new OnlineDualMemory(shape, rules) : new OnlineMemoryKMeans(shape, rules);
  }

  @ParameterizedTest
  @EnumSource(Data.class)
  void votesAreThoseOfTheDefinition(Data data) {
    List<ClusterRules> settings =
        List.of(
            new ClusterRules(20, 40, 6, 18, 3, 2),
            new ClusterRules(7, 25, 19, 4, 2, 5),
            new ClusterRules(3, 4, 9, 1, 5, 1));
    for (ClusterRules rules : settings) {
      int labelCount = rules.seed() == 2 ? 67 : 3;
      duel(false, data, labelCount, rules);
      duel(true, data, labelCount, rules);
    }
  }

  private static void duel(boolean dual, Data data, int labelCount, ClusterRules rules) {
    Random random = new Random(rules.seed());
    OwnLearner ours = learner(dual, new Shape(data.width, labelCount), rules);
    PlainClusters plain = new PlainClusters(dual, data.width, labelCount, rules);
    Forecast forecast = new Forecast(labelCount);
    for (int t = 0; t < ROWS; t++) {
      int row = t;
      double[] x = new double[data.width];
      Arrays.setAll(x, i -> row % 29 == 28 ? 0 : data.cell.draw(random, row, i));
      double[] y = new double[labelCount];
      Arrays.setAll(y, j -> random.nextInt(3) == 0 ? 1 : 0);
      ours.predict(Features.of(x), forecast);
      double[] votes = IntStream.range(0, labelCount).mapToDouble(forecast::score).toArray();
      assertArrayEquals(plain.predict(x), votes, (dual ? "ODM" : "OMK") + rules + " row " + t);
      int[] present = IntStream.range(0, labelCount).filter(j -> y[j] == 1).toArray();
      ours.train(new Row(Features.of(x), Labels.of(labelCount, present)));
      plain.train(x, y);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClusterRemembersWhatTheWindowHasLost(boolean dual) {
    OwnLearner learner = learner(dual, new Shape(2, 2), new ClusterRules(5, 10, 2, 4, 1, 2));
    for (int t = 0; t < 100; t++) {
      boolean rare = t < 10 && t % 2 == 0;
      Features x = rare ? Features.of(0, 1 + t) : Features.of(1 + t % 3, 0);
      learner.train(new Row(x, Labels.of(2, rare ? 0 : 1)));
    }
    List<Neighbour> found = learner.explain(Features.of(0, 5));
    Neighbour remembered = found.get(found.size() - 1);
    assertEquals("cluster 0", remembered.exemplar().memory());
    assertEquals(Labels.of(2, 0), remembered.exemplar().labels());
    assertTrue(remembered.exemplar().age() >= 90);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void storedRowsOfWideDataCostTheirNonZerosAlone(boolean dual) {
    int width = 34_000;
    int clusters = 5;
    OwnLearner learner = learner(dual, new Shape(width, 4), new ClusterRules(50, 99, 5, 100, 3, 2));
    Random random = new Random(1);
    Forecast forecast = new Forecast(4);
    int right = 0;
    for (int t = 0; t < 700; t++) {
      int label = random.nextInt(4);
      Features.Builder x = new Features.Builder();
      x.add(label, 1);
      random.ints(4, width).distinct().limit(20).sorted().forEach(i -> x.add(i, 0.1));
      Row row = new Row(x.build(), Labels.of(4, label));
      learner.predict(row.features(), forecast);
      right += forecast.predicts(label) ? 1 : 0;
      learner.train(row);
    }
    assertTrue(right > 600, right + " right");
    assertTrue(HeapSize.of(learner) < (clusters + 12L) * width * Double.BYTES);
  }
}

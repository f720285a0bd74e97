package arknn.learn.bayes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.search.ranked.EuclideanData;
import arknn.search.ranked.PlainEuclidean;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Against the definition, which builds the tables from nothing for each prediction. */
class MLkNNLearnerTest {
  private record Stored(double[] x, Labels y) {}

  @ParameterizedTest
  @EnumSource
  void equalsItsDefinition(EuclideanData data) {
    duel(data, 10, 60, 240, 3);
  }

  @ParameterizedTest
  @CsvSource({
    "DENSE, 1, 1, 20, 1",
    "DENSE, 1, 2, 40, 1",
    "BINARY, 7, 8, 60, 1",
    "SMALL_COUNTS, 50, 6, 40, 1",
    "SPARSE_AND_SIGNED, 3, 130, 400, 40",
    "DENSE, 4, 530, 600, 299"
  })
  void equalsItAtOtherSizes(EuclideanData data, int k, int limit, int rows, int every) {
    duel(data, k, limit, rows, every);
  }

  private static void duel(EuclideanData data, int k, int limit, int rows, int every) {
    int width = data.shape().featureCount();
    MLkNNLearner learner = new MLkNNLearner(data.shape(), k, limit);
    PlainEuclidean metric = new PlainEuclidean(width);
    List<Stored> window = new ArrayList<>();
    Forecast forecast = new Forecast(data.shape().labelCount());
    int seen = 0;
    for (Row row : data.rows(rows)) {
      double[] x = row.features().toDense(width);
      if (seen > 0 && (seen < 15 || seen % every == 0)) {
        learner.predict(row.features(), forecast);
        check(forecast, window, x, metric, k);
      }
      seen++;
      learner.train(row);
      if (window.size() == limit) {
        window.remove(0);
      }
      window.add(new Stored(x, row.labels()));
      metric.widen(x);
    }
  }

  private static void check(
      Forecast forecast, List<Stored> window, double[] x, PlainEuclidean metric, int k) {
    List<List<Stored>> lists = new ArrayList<>();
    for (int i = 0; i < window.size(); i++) {
      List<Stored> others = new ArrayList<>(window);
      lists.add(nearest(others, others.remove(i).x, metric, k));
    }
    List<Stored> neighbours = nearest(window, x, metric, k);
    int listed = Math.min(k, window.size() - 1);
    for (int label = 0; label < forecast.labelCount(); label++) {
      long[] rows = new long[2];
      long[] alike = new long[2];
      for (int i = 0; i < window.size(); i++) {
        int value = window.get(i).y.has(label) ? 1 : 0;
        rows[value]++;
        alike[value] += having(lists.get(i), label) == having(neighbours, label) ? 1 : 0;
      }
      long present = (1 + rows[1]) * (1 + alike[1]) * (listed + 1 + rows[0]);
      long absent = (1 + rows[0]) * (1 + alike[0]) * (listed + 1 + rows[1]);
      assertEquals(present / (double) (absent + present), forecast.score(label));
      assertEquals(present >= absent, forecast.predicts(label));
    }
  }

  private static List<Stored> nearest(List<Stored> rows, double[] x, PlainEuclidean metric, int k) {
    return PlainEuclidean.first(
        k, PlainEuclidean.sorted(rows, i -> metric.between(x, rows.get(i).x)));
  }

  private static int having(List<Stored> rows, int label) {
    int count = 0;
    for (Stored row : rows) {
      count += row.y.has(label) ? 1 : 0;
    }
    return count;
  }
}

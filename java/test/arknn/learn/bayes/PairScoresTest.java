package arknn.learn.bayes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.ScaledEuclidean;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scores that have lost their precision make near ties of all rows, and MLkNN very slow. */
class PairScoresTest {
  @ParameterizedTest
  @CsvSource({"999, 999, true", "999, 0.5, false", "1.5, 1.5, false"})
  void askToBeMeasuredAfreshOnlyWhenMostDistancesCollapse(
      double first, double others, boolean lost) {
    ScaledEuclidean metric = ScaledEuclidean.over(4);
    DistanceWindow rows = new DistanceWindow(metric, 50);
    PairScores scores = new PairScores(rows, metric.ranges());
    Random random = new Random(1);
    for (int i = 0; i < 50; i++) {
      Features x = Features.of(random.doubles(4).toArray());
      metric.ranges().widen(x, scores);
      scores.correct();
      scores.measure(rows.add(new Row(x, Labels.of(1)), i));
    }

    Features outlier = Features.of(first, others, others, others);
    metric.ranges().widen(outlier, scores);
    assertEquals(lost, scores.haveLostPrecision(outlier));
  }
}

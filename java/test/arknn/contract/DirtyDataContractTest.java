package arknn.contract;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.learn.OwnLearner;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every learner of ours is about as accurate on dirty data as on the same data clean. The rows have
 * six uniform features, of which the first two decide the labels.
 */
class DirtyDataContractTest {
  private static final int WIDTH = 6;
  private static final int ROWS = 1600;
  private static final int SCORED_FROM = 700;

  /** Self-adjusting windows and bagging amplify any change, so runs differ by this much anyway. */
  private static final double NOISE = 0.05;

  private static final IntToDoubleFunction UNWEIGHTED = row -> 1;
  private static final Map<String, Double> CLEAN = new HashMap<>();

  /** What becomes of one cell. */
  private interface Dirt {
    double apply(double value, int row, int feature, Random random);
  }

  static Stream<Subject> subjects() {
    return LearnerContractTest.subjects().map(subject -> subject.middling(WIDTH));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void anOutlierPasses(Subject subject) {
    assertAll(
        asClean(subject, (v, row, f, r) -> row == 100 && f == 0 ? 9999 : v),
        asClean(subject, (v, row, f, r) -> row == 0 && f == 1 ? -1e12 : v),
        asClean(subject, (v, row, f, r) -> row == 600 ? 999 : v));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void sentinelsCountAsGaps(Subject subject) {
    double withGaps = accuracy(subject, (v, row, f, r) -> r.nextInt(40) == 0 ? Double.NaN : v);
    for (double sentinel : new double[] {-9999, 15}) {
      double found = accuracy(subject, (v, row, f, r) -> r.nextInt(40) == 0 ? sentinel : v);
      assertTrue(found > withGaps - NOISE, sentinel + ": " + found + " against " + withGaps);
    }
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void offsetsChangeLittle(Subject subject) {
    assertAll(
        asClean(subject, (v, row, f, r) -> v + 1.7e9),
        asClean(subject, (v, row, f, r) -> f == 0 ? v - 300 : v));
    double withZeros = accuracy(subject, (v, row, f, r) -> f > 3 ? 0 : v);
    double withConstants = accuracy(subject, (v, row, f, r) -> f > 3 ? 1e6 : v);
    assertTrue(withConstants > withZeros - NOISE, withConstants + " against " + withZeros);
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void gapsInAFeatureFarFromZeroHideNothing(Subject subject) {
    assertAll(
        asClean(subject, (v, row, f, r) -> f > 0 ? v : row % 100 == 0 ? Double.NaN : v + 300),
        asClean(subject, (v, row, f, r) -> f > 0 ? v : row % 100 == 50 ? 0 : v + 300));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void onlyTheRatiosOfWeightsMatter(Subject subject) {
    Dirt none = (v, row, f, r) -> v;
    assertEquals(clean(subject), accuracy(subject, none, row -> 1e-6));
    assertEquals(clean(subject), accuracy(subject, none, row -> row == 500 ? 1e9 : 1), NOISE);
  }

  private static Executable asClean(Subject subject, Dirt dirt) {
    return () -> {
      double found = accuracy(subject, dirt);
      assertTrue(found > clean(subject) - NOISE, found + " against " + clean(subject));
    };
  }

  private static double clean(Subject subject) {
    return CLEAN.computeIfAbsent(
        subject.toString(), name -> accuracy(subject, (v, row, f, r) -> v));
  }

  private static double accuracy(Subject subject, Dirt dirt) {
    return accuracy(subject, dirt, UNWEIGHTED);
  }

  /** The share of the later rows whose labels are all right. The model is reloaded on the way. */
  private static double accuracy(Subject subject, Dirt dirt, IntToDoubleFunction weights) {
    Random values = new Random(1);
    Random forDirt = new Random(2);
    OwnLearner learner = subject.learner();
    Forecast forecast = new Forecast(subject.shape().labelCount());
    int right = 0;
    for (int row = 0; row < ROWS; row++) {
      double[] x = values.doubles(WIDTH).toArray();
      Labels y = labels(subject, x);
      for (int feature = 0; feature < WIDTH; feature++) {
        x[feature] = dirt.apply(x[feature], row, feature, forDirt);
      }
      Features features = Features.of(x);
      if (row >= SCORED_FROM) {
        learner.predict(features, forecast);
        right += Arrays.equals(forecast.predicted(), y.present()) ? 1 : 0;
      }
      learner.train(new Row(features, y, weights.applyAsDouble(row)));
      if (row == 10 || row == 650) {
        byte[] saved = LearnerContractTest.bytes(learner);
        learner = subject.learner();
        learner.persist(Archive.loading(saved));
      }
    }
    return right / (double) (ROWS - SCORED_FROM);
  }

  private static Labels labels(Subject subject, double[] x) {
    long quadrant = (x[0] > 0.5 ? 1 : 0) + (x[1] > 0.5 ? 2 : 0);
    return subject.isMultiLabel()
        ? new Labels(2, new long[] {quadrant}, null)
        : Labels.of(4, (int) quadrant);
  }
}

package arknn.learn.adjusting;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.adapt.LearnerFactory;
import arknn.bridge.Catalog;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.search.ranked.EuclideanData;
import arknn.search.ranked.PlainEuclidean;
import arknn.state.Archive;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each learner, made from its command, against a literal version of its definition. */
class SelfAdjustingTest {
  private static final String[] SCORES = {
    "(Subset Accuracy)", "(Hamming Score)", "Accuracy", "Precision", "Recall", "F-measure"
  };
  private static final WindowRules SMALL = new WindowRules(70, 6, 0.5, RowScore.SUBSET_ACCURACY);

  @ParameterizedTest
  @EnumSource
  void punitive(EuclideanData data) {
    duelPunitive(data, 3, 1, SMALL);
  }

  @ParameterizedTest
  @CsvSource({
    "DENSE, 1, 0, 1, 1, 0.5, SUBSET_ACCURACY",
    "DENSE, 4, 0, 30, 1, 0, HAMMING_SCORE",
    "BINARY, 8, 9, 25, 2, 0.9, HAMMING_SCORE",
    "NEAR_TIES, 6, 4, 60, 20, 0.1, SUBSET_ACCURACY",
    "SMALL_COUNTS, 12, 5, 50, 8, 0.7, HAMMING_SCORE"
  })
  void punitiveWithOtherOptions(
      EuclideanData data, int k, double penalty, int max, int min, double ratio, RowScore score) {
    duelPunitive(data, k, penalty, new WindowRules(max, min, ratio, score));
  }

  private static void duelPunitive(EuclideanData data, int k, double penalty, WindowRules rules) {
    duel(
        data,
        "MLSAMPkNN -k " + k + " -p " + penalty + options(rules),
        new PlainPunitive(window(data, rules), k, penalty, data.shape().labelCount()));
  }

  @ParameterizedTest
  @EnumSource
  void switching(EuclideanData data) {
    for (WindowRules window : List.of(SMALL, new WindowRules(40, 3, 0.6, RowScore.HAMMING_SCORE))) {
      SwitchingRules rules = new SwitchingRules(window, 1.5, 20);
      PlainEuclidean metric = new PlainEuclidean(data.shape().featureCount());
      duel(
          data,
          "MLSAkNN" + options(rules),
          new PlainSwitching(metric, data.shape().labelCount(), rules));
    }
  }

  @Test
  void switchingOnASubspace() {
    EuclideanData data = EuclideanData.SPARSE_AND_SIGNED;
    SwitchingRules rules = new SwitchingRules(SMALL, 6, 1000);
    PlainEuclidean metric = PlainEnsemble.subspace(data.shape().featureCount(), 0.4, 1);
    duel(
        data,
        "multilabel.MLSAkNNSubspaces -u 0.4" + options(SMALL),
        new PlainSwitching(metric, data.shape().labelCount(), rules));
  }

  @ParameterizedTest
  @CsvSource({
    "DENSE, HAMMING_SCORE",
    "BINARY_THEN_REAL, SUBSET_ACCURACY",
    "SMALL_COUNTS, SUBSET_ACCURACY"
  })
  void ensemble(EuclideanData data, RowScore score) {
    SwitchingRules member = new SwitchingRules(new WindowRules(60, 14, 0.5, score), 4, 30);
    PlainEnsemble plain =
        new PlainEnsemble(data.shape(), new EnsembleRules(member, 0.7, 4, 45, null, null), 5);
    duel(data, "AESAKNNS -s 4 -y 45 -r 5 -l (MLSAkNNSubspaces" + options(member) + ")", plain);
    assertTrue(plain.promotions > 0);
    assertTrue(plain.restarts > 0 || data != EuclideanData.SMALL_COUNTS);
  }

  @ParameterizedTest
  @EnumSource
  void dualMemory(EuclideanData data) {
    duelDualMemory(data, 5, 70, 6, 0.4, RowScore.HAMMING_SCORE);
  }

  @ParameterizedTest
  @CsvSource({
    "DENSE, 1, 1, 1, 1, SUBSET_ACCURACY",
    "BINARY, 2, 30, 50, 0.4, ACCURACY",
    "BINARY, 3, 200, 4, 0.8, HAMMING_SCORE",
    "DENSE, 3, 40, 3, 0, PRECISION",
    "SMALL_COUNTS, 9, 30, 4, 1, RECALL",
    "SPARSE_AND_SIGNED, 4, 150, 8, 0.7, F_MEASURE"
  })
  void dualMemoryWithOtherOptions(
      EuclideanData data, int k, int limit, int min, double share, RowScore score) {
    duelDualMemory(data, k, limit, min, share, score);
  }

  private static void duelDualMemory(
      EuclideanData data, int k, int limit, int min, double share, RowScore score) {
    PlainWindow window = window(data, new WindowRules(limit, min, 0.5, score));
    duel(
        data,
        "MLSAMkNN -r 4 -k %s -w %s -m %s -p %s -e %s"
            .formatted(k, limit, min, share, SCORES[score.ordinal()]),
        new PlainDualMemory(window, k, share, data.shape().labelCount(), 4));
  }

  private static PlainWindow window(EuclideanData data, WindowRules rules) {
    return new PlainWindow(new PlainEuclidean(data.shape().featureCount()), rules);
  }

  private static String options(SwitchingRules rules) {
    return " -p " + rules.penalty() + " -k " + rules.historySize() + options(rules.window());
  }

  private static String options(WindowRules rules) {
    return " -w %s -m %s -r %s -e %s"
        .formatted(
            rules.maxSize(), rules.minSize(), rules.ratio(), SCORES[rules.score().ordinal()]);
  }

  /** Now and then the learner is saved, and a loaded one takes over. */
  private static void duel(EuclideanData data, String command, PlainWindow.Model plain) {
    Shape shape = data.shape();
    LearnerFactory factory = (LearnerFactory) Catalog.create(command + " -g Literal");
    OwnLearner learner = factory.newLearner(shape);
    Forecast forecast = new Forecast(shape.labelCount());
    int seen = 0;
    for (Row row : data.rows(420)) {
      double[] x = row.features().toDense(shape.featureCount());
      boolean[] y = new boolean[shape.labelCount()];
      IntStream.range(0, y.length).forEach(label -> y[label] = row.labels().has(label));
      learner.predict(row.features(), forecast);
      double[] shares = IntStream.range(0, y.length).mapToDouble(forecast::score).toArray();
      assertArrayEquals(plain.predict(x), shares, "row " + seen);
      learner.train(row);
      plain.train(x, y);
      assertEquals(plain.size(), learner.window().size(), "row " + seen);
      if (++seen % 150 == 0) {
        Archive saved = Archive.saving();
        learner.persist(saved);
        learner = factory.newLearner(shape);
        learner.persist(Archive.loading(saved.toBytes()));
      }
    }
  }
}

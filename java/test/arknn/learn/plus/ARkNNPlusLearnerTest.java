package arknn.learn.plus;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.adapt.MoaStreamRows;
import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Shape;
import arknn.learn.Learner;
import arknn.learn.OwnLearner;
import arknn.state.Archive;
import arknn.state.HeapSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import moa.core.SizeOf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ARkNNPlusLearnerTest {
  private static final Shape BUILT_IN = new Shape(30, 8);

  private final Random random = new Random(3);

  private static ARkNNPlusLearner learner(Shape shape, int windowSize) {
    return new ARkNNPlusLearner(shape, 20, windowSize, Goal.BALANCED, EnumSet.allOf(Part.class));
  }

  private static List<Row> generated(String options) {
    List<Row> rows = new ArrayList<>();
    try (RowStream stream =
        MoaStreamRows.open("generators.multilabel.DriftingLabelsGenerator " + options)) {
      for (Row row = stream.next(); row != null; row = stream.next()) {
        rows.add(row);
      }
    }
    return rows;
  }

  /** Predicts each row, then trains on what {@code told} makes of it. */
  private static List<Forecast> run(OwnLearner learner, List<Row> rows, UnaryOperator<Row> told) {
    List<Forecast> forecasts = new ArrayList<>();
    for (Row row : rows) {
      Forecast forecast = new Forecast(row.labels().count());
      learner.predict(row.features(), forecast);
      forecasts.add(forecast);
      Row taught = told.apply(row);
      if (taught.isTrainable()) {
        learner.train(taught);
      }
    }
    return forecasts;
  }

  /** The share of the later half of the rows whose labelset was predicted. */
  private static double exactShare(Shape shape, List<Row> rows, UnaryOperator<Row> told) {
    List<Forecast> forecasts = run(learner(shape, 1000), rows, told);
    double exact = 0;
    for (int i = rows.size() / 2; i < rows.size(); i++) {
      exact += Arrays.equals(forecasts.get(i).predicted(), rows.get(i).labels().present()) ? 1 : 0;
    }
    return 2 * exact / rows.size();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.4})
  void probabilitiesComeTrueAsOftenAsTheySay(double missingShare) {
    List<Row> rows = generated("-n 8000 -e 0.9 -d None");
    List<Forecast> forecasts = run(learner(BUILT_IN, 1000), rows, row -> hide(row, missingShare));
    double[] counts = new double[5];
    double[] errors = new double[5];
    for (int i = 500; i < rows.size(); i++) {
      for (int label = 0; label < BUILT_IN.labelCount(); label++) {
        double p = forecasts.get(i).score(label);
        counts[(int) (5 * p)]++;
        errors[(int) (5 * p)] += p - rows.get(i).labels().value(label);
      }
    }
    for (int bin = 0; bin < 5; bin++) {
      assertEquals(0, errors[bin] / counts[bin], 0.04);
    }
  }

  private Row hide(Row row, double share) {
    Labels.Builder labels = new Labels.Builder(row.labels().count());
    for (int label = 0; label < row.labels().count(); label++) {
      labels.set(label, random.nextDouble() < share ? Double.NaN : row.labels().value(label));
    }
    return new Row(row.features(), labels.build());
  }

  /** Overlapping clusters, one a label; each comes for {@code run} rows at a time. */
  private List<Row> clusters(int count, int run, int classes, double spread) {
    List<Row> rows = new ArrayList<>();
    for (int i = 0, label = 0; i < count; i++) {
      label = i % run == 0 ? random.nextInt(classes) : label;
      double[] x = new double[classes];
      Arrays.setAll(x, j -> spread * random.nextGaussian());
      x[label]++;
      rows.add(new Row(Features.of(x), Labels.of(classes, label)));
    }
    return rows;
  }

  private static double exactShare(Learner learner, List<Row> rows) {
    Forecast forecast = new Forecast(rows.get(0).labels().count());
    double exact = 0;
    for (Row row : rows) {
      learner.predict(row.features(), forecast);
      exact += Arrays.equals(forecast.predicted(), row.labels().present()) ? 1 : 0;
    }
    return exact / rows.size();
  }

  /** For each tenth of the probabilities: their number, their sum, and how many came true. */
  private static double[][] tenths(Learner learner, List<Row> rows, int lag) {
    double[][] tenths = new double[10][3];
    Forecast forecast = new Forecast(0);
    for (int i = 0; i < rows.size(); i++) {
      Labels truth = rows.get(i).labels();
      learner.predict(rows.get(i).features(), lag, forecast);
      for (int label = 0; label < truth.count(); label++) {
        double[] tenth = tenths[Math.min(9, (int) (10 * forecast.score(label)))];
        tenth[0]++;
        tenth[1] += forecast.score(label);
        tenth[2] += truth.value(label);
      }
      if (i >= lag - 1) {
        learner.train(rows.get(i - lag + 1), lag);
      }
    }
    return tenths;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyTenthOfTheProbabilitiesIsRight(boolean singleLabel) {
    Learner learner = learner(new Shape(5, 5, singleLabel), 5000);
    for (double[] tenth : tenths(learner, clusters(60_000, 1, 5, 0.5), 1)) {
      assertEquals(tenth[1] / tenth[0], tenth[2] / tenth[0], 0.03);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sureForecastsComeTrueThoughLabelsAreLateAndInRuns(boolean singleLabel) {
    Learner learner = learner(new Shape(5, 5, singleLabel), 5000);
    double[] surest = tenths(learner, clusters(5000, 250, 5, 0.5), 101)[9];
    assertTrue(surest[0] > 100 && surest[2] >= 0.85 * surest[0], Arrays.toString(surest));
  }

  @ParameterizedTest
  @CsvSource({"true, 20, 1", "false, 20, 0", "true, 0, 0", "false, 0, 1"})
  void whatIsLearnedFromRunsServesIndependentRows(boolean singleLabel, int run, int lag) {
    Shape shape = new Shape(5, 5, singleLabel);
    List<Row> table = clusters(1500, Math.max(run, 1), 5, 0.5);
    if (run == 0) {
      table.sort(Comparator.comparingInt(row -> row.labels().first()));
    }
    Learner inRuns = learner(shape, 5000);
    table.forEach(row -> inRuns.train(row, lag));
    Learner mixed = learner(shape, 5000);
    int[] order = mixed.trainingOrder(table.stream().map(Row::labels).toList());
    assertNotEquals(0, order[0]);
    Arrays.stream(order).forEach(i -> mixed.train(table.get(i)));
    List<Row> others = clusters(2000, 1, 5, 0.5);
    assertTrue(exactShare(mixed, others) > 0.72);
    assertEquals(exactShare(mixed, others), exactShare(inRuns, others), 0.05);
  }

  @Test
  void aTableWithoutRunsKeepsItsOrder() {
    List<Labels> table = clusters(300, 1, 5, 1).stream().map(Row::labels).toList();
    assertArrayEquals(
        IntStream.range(0, 300).toArray(), learner(BUILT_IN, 10).trainingOrder(table));
  }

  @Test
  void correctedRowsEndNearRowsThatWereRightAtOnce() {
    List<Row> rows = clusters(600, 1, 5, 0.4);
    ARkNNPlusLearner corrected = learner(new Shape(5, 5), 5000);
    Learner clean = learner(new Shape(5, 5), 5000);
    for (int start = 0; start < rows.size(); start += 20) {
      List<Row> batch = rows.subList(start, start + 20);
      batch.forEach(row -> corrected.train(new Row(row.features(), Labels.of(5, 0))));
      for (Row row : batch) {
        corrected.forget(19);
        corrected.train(row);
        clean.train(row);
      }
    }
    List<Row> others = clusters(2000, 1, 5, 0.4);
    assertEquals(exactShare(clean, others), exactShare(corrected, others), 0.03);
  }

  @Test
  void findsThresholdsOnAFewOfManyColumns() {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      double[] x = random.doubles(20).toArray();
      rows.add(new Row(Features.of(x), Labels.of(2, x[3] < 0.3 ^ x[11] < 0.75 ? 1 : 0)));
    }
    assertTrue(exactShare(new Shape(20, 2, true), rows, row -> row) > 0.97);
  }

  /** Two classes move along a line, so fast that only the last hundred rows say where they are. */
  @Test
  void followsClassesThatMoveQuickly() {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 6000; i++) {
      int label = random.nextInt(2);
      double place = Math.abs(i % 2000 - 1000) / 100.0 + 2 * label + random.nextDouble();
      rows.add(new Row(Features.of(place, random.nextDouble()), Labels.of(2, label)));
    }
    assertTrue(exactShare(new Shape(2, 2, true), rows, row -> row) > 0.95);
  }

  @Test
  void aTagIsFoundByItsNameFromItsSecondUse() {
    int tags = 300;
    Shape shape = new Shape(0, tags);
    IntStream.range(0, 2 * tags + 50).forEach(word -> shape.addWord(word < tags ? 0 : 1));
    IntStream.range(0, tags).forEach(tag -> shape.spell(tag, new int[][] {{tag}, {tags + tag}}));
    // A tag's name is in the first text column at its first use, and in the other at its second.
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 2 * tags; i++) {
      int[] words = {i / 2 + i % 2 * tags, 2 * tags + random.nextInt(50)};
      rows.add(new Row(Features.of(words, new double[] {1, 1}, 2), Labels.of(tags, i / 2)));
    }
    List<Row> firstUses = IntStream.range(0, tags).mapToObj(i -> rows.get(2 * i)).toList();
    List<Row> secondUses = IntStream.range(0, tags).mapToObj(i -> rows.get(2 * i + 1)).toList();
    Learner learner = learner(shape, 1000);
    firstUses.forEach(learner::train);
    secondUses.subList(0, 100).forEach(learner::train);
    assertTrue(exactShare(learner, secondUses.subList(100, tags)) > 0.9);
  }

  @Test
  void tenThousandLabelsPutOnlyAFewInQuestion() {
    List<Row> rows = generated("-n 1000 -c 10000 -a 2000 -z 20 -d None");
    List<Forecast> forecasts = run(learner(new Shape(2000, 10_000), 5000), rows, row -> row);
    assertTrue(forecasts.stream().allMatch(forecast -> Bits.count(forecast.scored()) <= 48));
  }

  @Test
  void learnsThoughFewRowsHaveAllTheirLabels() {
    double share = exactShare(BUILT_IN, generated("-n 4000 -e 0.3 -d None"), row -> hide(row, 0.5));
    assertTrue(share > 0.85, "" + share);
  }

  @Test
  void onlyTheRatiosOfRowWeightsMatter() {
    List<Row> rows = generated("-n 2000 -d None");
    double plain = exactShare(BUILT_IN, rows, row -> row);
    for (double weight : new double[] {1e-200, 1e200}) {
      assertEquals(
          plain, exactShare(BUILT_IN, rows, row -> new Row(row.features(), row.labels(), weight)));
    }
  }

  @Test
  void heavyRowsOutvoteLightOnes() {
    OwnLearner learner = learner(new Shape(1, 2), 1000);
    for (int i = 0; i < 2000; i++) {
      int label = random.nextInt(4) == 0 ? 1 : 0;
      learner.train(new Row(Features.of(random.nextDouble()), Labels.of(2, label), 1 + 19 * label));
    }
    Forecast forecast = new Forecast(2);
    learner.predict(Features.of(0.5), forecast);
    assertEquals(20.0 / 23, forecast.score(1), 0.1);
  }

  @Test
  void categoriesHaveNoOrder() {
    Shape shape = new Shape(0, 2);
    for (int feature = 0; feature < 6; feature++) {
      shape.addFeature(feature == 0 ? Shape.Kind.CATEGORY : Shape.Kind.NUMBER);
    }
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      double[] x = random.doubles(6).toArray();
      x[0] = random.nextInt(40);
      rows.add(new Row(Features.of(x), Labels.of(2, (int) x[0] % 2)));
    }
    assertTrue(exactShare(shape, rows, row -> row) > 0.97);
  }

  /** Cosines alone would see only the angle, and a linear model only a half-plane. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 12})
  void learnsARingAmongIrrelevantFeatures(int width) {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      double[] x = random.doubles(width, -1, 1).toArray();
      rows.add(
          new Row(Features.of(x), Labels.of(2, Math.hypot(x[0], x[width / 2]) < 0.75 ? 1 : 0)));
    }
    double share = exactShare(new Shape(width, 2), rows, row -> row);
    assertTrue(share > 0.92, "" + share);
  }

  @Test
  void aChangeAgesOnlyTheRowsBeforeIt() {
    ARkNNPlusLearner learner = learner(BUILT_IN, 1000);
    Forecast forecast = new Forecast(8);
    double fadedAccuracy = 0;
    for (int i = 0; i < 2300; i++) {
      double[] x = random.doubles(3).toArray();
      int label = x[0] < 0.5 == i < 2000 ? 1 : 0;
      learner.predict(Features.of(x), forecast);
      double accuracy = forecast.predicts(label) ? 1.0 / Bits.count(forecast.predicted()) : 0;
      fadedAccuracy += 0.005 * (accuracy - fadedAccuracy);
      learner.train(new Row(Features.of(x), Labels.of(8, label)));
    }
    for (OwnLearner.Exemplar stored : learner.window()) {
      if (Math.abs(stored.age() - 300) > 20) {
        assertEquals(stored.age() > 300 ? 0.5 : 1, stored.weight());
      }
    }
    assertEquals(1, learner.alarms());
    assertEquals(fadedAccuracy, learner.runningAccuracy(), 1e-3);
  }

  /**
   * The window outgrows its first arrays and wraps round, the alarm rings, and labels move to
   * arrays.
   */
  @ParameterizedTest
  @ValueSource(ints = {1030, 1700})
  void aLargeLoadedModelContinuesExactly(int cut) {
    Shape shape = new Shape(70_000, 70);
    List<Row> rows = generated("-n 2200 -p 1500 -a 70000 -z 12 -c 70");
    OwnLearner original = learner(shape, 1100);
    rows.subList(0, cut).forEach(original::train);
    Archive saved = Archive.saving();
    original.persist(saved);
    OwnLearner loaded = learner(shape, 1100);
    loaded.persist(Archive.loading(saved.toBytes()));
    List<Row> rest = rows.subList(cut, rows.size());
    List<Forecast> expected = run(original, rest, row -> row);
    List<Forecast> actual = run(loaded, rest, row -> row);
    for (int i = 0; i < rest.size(); i++) {
      for (int label = 0; label < shape.labelCount(); label++) {
        assertEquals(expected.get(i).score(label), actual.get(i).score(label));
        assertEquals(expected.get(i).predicts(label), actual.get(i).predicts(label));
      }
    }
  }

  @Test
  void staysUnder64MegabytesOnWideRowsWithManyLabels() {
    OwnLearner learner = learner(new Shape(34_000, 200), 1000);
    generated("-n 3000 -a 34000 -z 300 -c 200").forEach(learner::train);
    long measured = SizeOf.fullSizeOf(learner);
    assertTrue(measured < 64e6, measured + " bytes");
    assertEquals(measured, HeapSize.of(learner), 0.02 * measured);
  }
}

package arknn.learn.plus;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.adapt.MoaStreamRows;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.state.Archive;
import arknn.state.HeapSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import moa.core.SizeOf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ARkNNPlusLearnerTest {
  private static final Shape BUILT_IN = new Shape(30, 8);

  private final Random random = new Random(3);

  private static OwnLearner learner(Shape shape, int windowSize) {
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
    OwnLearner learner = learner(BUILT_IN, 1000);
    for (int i = 0; i < 2300; i++) {
      double[] x = random.doubles(3).toArray();
      learner.train(new Row(Features.of(x), Labels.of(8, x[0] < 0.5 == i < 2000 ? 1 : 0)));
    }
    for (OwnLearner.Exemplar stored : learner.window()) {
      if (Math.abs(stored.age() - 300) > 20) {
        assertEquals(stored.age() > 300 ? 0.5 : 1, stored.weight());
      }
    }
  }

  /** The window outgrows its first arrays and wraps round, the alarm rings, and the table folds. */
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

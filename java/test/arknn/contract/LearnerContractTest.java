package arknn.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.adapt.LearnerFactory;
import arknn.bridge.Catalog;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.state.Archive;
import arknn.state.HeapSize;
import com.yahoo.labs.samoa.instances.Instance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import moa.classifiers.Classifier;
import moa.core.SizeOf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every learner of ours promises. A learner joins by having a short name in the catalog. Set
 * the environment variable LEARNERS to a few names, joined by commas, to test only those.
 */
class LearnerContractTest {
  private static final int ROWS = 400;

  static Stream<Subject> subjects() {
    String only = System.getenv("LEARNERS");
    // ARkNNPlus has one short name for two classes.
    return Stream.concat(
            Catalog.entries().stream().map(Catalog.Entry::name), Stream.of("lazy.ARkNNPlus"))
        .filter(name -> only == null || Arrays.asList(only.split(",")).contains(name))
        .filter(name -> Catalog.create(name) instanceof LearnerFactory)
        .map(Subject::new);
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void predictChangesNothing(Subject subject) {
    List<Instance> rows = subject.instances(subject.rows(ROWS));
    Classifier silent = subject.classifier();
    Classifier asked = subject.classifier();
    for (int i = 0; i < rows.size(); i++) {
      if (i % 37 == 0) {
        assertArrayEquals(subject.votes(silent, rows.get(i)), subject.votes(asked, rows.get(i)));
      }
      subject.votes(asked, rows.get(i));
      subject.votes(asked, rows.get(i));
      if (i % 3 == 0) {
        subject.votes(asked, rows.get(i / 2));
      }
      silent.trainOnInstance(rows.get(i));
      asked.trainOnInstance(rows.get(i));
    }
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void predictReadsNoLabel(Subject subject) {
    List<Row> rows = subject.rows(ROWS);
    Classifier blind = subject.classifier();
    List<List<Double>> answers = new ArrayList<>();
    for (Row row : rows) {
      Row blank = new Row(row.features(), Labels.unknown(row.labels().count()));
      answers.add(Subject.boxed(subject.votes(blind, subject.instance(blank))));
      blind.trainOnInstance(subject.instance(row));
    }
    assertEquals(subject.run(subject.classifier(), subject.instances(rows)), answers);
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void sparseRowsEqualDenseOnes(Subject subject) {
    List<Instance> dense = subject.instances(subject.rows(ROWS));
    List<Instance> sparse = dense.stream().map(Subject::sparse).toList();
    assertEquals(
        subject.run(subject.classifier(), dense), subject.run(subject.classifier(), sparse));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void labelsMayStandAtEitherEnd(Subject subject) {
    List<Row> rows = subject.rows(ROWS);
    Subject mirrored = subject.withLabelsAtTheOtherEnd();
    assertEquals(
        subject.run(subject.classifier(), subject.instances(rows)),
        mirrored.run(mirrored.classifier(), mirrored.instances(rows)));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void resetAndEqualSeedsRepeatTheRun(Subject subject) {
    List<Instance> rows = subject.instances(subject.rows(ROWS));
    Classifier first = subject.classifier();
    Classifier second = subject.classifier();
    subject.run(second, rows.subList(ROWS / 2, ROWS));
    for (Classifier classifier : List.of(first, second)) {
      classifier.setRandomSeed(7);
      classifier.resetLearning();
    }
    assertEquals(subject.run(first, rows), subject.run(second, rows));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void aCopyContinuesExactly(Subject subject) {
    List<Instance> rows = subject.instances(subject.rows(ROWS));
    for (int cut : new int[] {0, 1, 23, ROWS / 2}) {
      Classifier original = subject.classifier();
      subject.run(original, rows.subList(0, cut));
      Classifier copy = original.copy();
      List<Instance> rest = rows.subList(cut, ROWS);
      assertEquals(subject.run(original, rest), subject.run(copy, rest));
    }
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void aLoadedModelContinuesExactlyAndSavesTheSameBytes(Subject subject) {
    List<Row> rows = subject.rows(ROWS).stream().filter(Row::isTrainable).toList();
    OwnLearner original = subject.learner();
    rows.subList(0, rows.size() / 2).forEach(original::train);
    OwnLearner loaded = subject.learner();
    loaded.persist(Archive.loading(bytes(original)));
    for (Row row : rows.subList(rows.size() / 2, rows.size())) {
      assertEquals(subject.answer(original, row), subject.answer(loaded, row));
      original.train(row);
      loaded.train(row);
    }
    subject.answer(loaded, rows.get(0));
    assertArrayEquals(bytes(original), bytes(loaded));
  }

  static byte[] bytes(OwnLearner learner) {
    Archive archive = Archive.saving();
    learner.persist(archive);
    return archive.toBytes();
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void votesStayFiniteOnOddRows(Subject subject) {
    for (Subject variant : List.of(subject, subject.withFewestLabels(), subject.withHugeK())) {
      List<Row> rows = new ArrayList<>(variant.rows(ROWS / 2));
      double[] extremes = {1e300, -1e300, Double.MIN_VALUE, Double.POSITIVE_INFINITY, -1.7e308};
      for (int i = 0; i < extremes.length; i++) {
        Labels labels = rows.get(i).labels();
        rows.add(20 * i + 50, new Row(Features.of(extremes[i], 1, -extremes[i]), labels));
      }
      for (List<Double> votes : variant.run(variant.classifier(), variant.instances(rows))) {
        assertTrue(votes.stream().allMatch(v -> v >= 0 && Double.isFinite(v)), votes::toString);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void rowsWithoutLabelsOrWeightTeachNothing(Subject subject) {
    List<Row> rows = subject.rows(ROWS);
    Classifier distracted = subject.classifier();
    List<List<Double>> answers = new ArrayList<>();
    for (Row row : rows) {
      Features far = Features.of(1000, -1000);
      distracted.trainOnInstance(subject.instance(new Row(far, row.labels(), 0)));
      distracted.trainOnInstance(
          subject.instance(new Row(far, Labels.unknown(row.labels().count()))));
      answers.addAll(subject.run(distracted, List.of(subject.instance(row))));
    }
    assertEquals(subject.run(subject.classifier(), subject.instances(rows)), answers);
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void explainsWithRowsOfItsWindow(Subject subject) {
    List<Row> rows = subject.rows(ROWS).stream().filter(Row::isTrainable).toList();
    OwnLearner learner = subject.learner();
    assertEquals(List.of(), learner.window());
    rows.forEach(learner::train);
    byte[] before = bytes(learner);
    List<OwnLearner.Exemplar> window = learner.window();
    List<OwnLearner.Neighbour> neighbours = learner.explain(rows.get(5).features());
    assertEquals(window.isEmpty(), neighbours.isEmpty());
    for (OwnLearner.Neighbour neighbour : neighbours) {
      assertTrue(window.contains(neighbour.exemplar()));
      assertFalse(Double.isNaN(neighbour.distance()));
    }
    assertArrayEquals(before, bytes(learner));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void statedSizeIsWithinATenthOfTheAgents(Subject subject) {
    Subject full = subject.atDefaultsOnWiderRows();
    Classifier classifier = full.classifier();
    full.run(classifier, full.instances(full.rows(1200)));
    long measured = SizeOf.fullSizeOf(classifier);
    assertTrue(measured > 0, "the sizeof agent is not loaded");
    // A model of a few numbers is all options, whose size is only estimated.
    assertEquals(measured, classifier.measureByteSize(), Math.max(0.1 * measured, 1000));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void memoryStaysBoundedOverAMillionRows(Subject subject) {
    Subject tiny = subject.smallest();
    OwnLearner learner = tiny.learner();
    Shape shape = tiny.shape();
    Forecast forecast = new Forecast(shape.labelCount());
    List<Row> rows = tiny.rows(9973).stream().filter(Row::isTrainable).toList();
    long early = 0;
    for (int i = 0; i < 1_000_000; i++) {
      Row row = rows.get(i % rows.size());
      learner.train(row);
      if (i % 1000 == 0) {
        learner.predict(row.features(), forecast);
        early = i < 50_000 ? Math.max(early, HeapSize.of(learner)) : early;
        assertTrue(HeapSize.of(learner) <= 2 * early, "the model grew by row " + i);
      }
    }
  }
}

package arknn.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.Forgetting;
import arknn.learn.Growing;
import arknn.learn.OwnLearner;
import arknn.learn.OwnLearner.Exemplar;
import arknn.state.Archive;
import arknn.state.HeapSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the learners promise that can take new features and labels, or forget a row. */
class OpenStreamContractTest {
  private static final int LABELS = 70;
  private static final int NUMBERS = 2;

  static Stream<Subject> growing() {
    return able(Growing.class);
  }

  static Stream<Subject> forgetting() {
    return able(Forgetting.class);
  }

  private static Stream<Subject> able(Class<?> ability) {
    return LearnerContractTest.subjects()
        .filter(subject -> subject.learner().as(ability).isPresent());
  }

  @Test
  void theLearnersForLiveTaggingGrowAndForget() {
    for (String name : List.of("ARkNN", "SLI", "kNN")) {
      assertTrue(new Subject(name).learner().as(Growing.class).isPresent(), name);
      assertTrue(new Subject(name).learner().as(Forgetting.class).isPresent(), name);
    }
  }

  /** Two numbers, words of the row's topic, and many that are new. Topics appear as it goes. */
  private static List<Row> texts(int count, int newWordsEach) {
    Random random = new Random(4);
    List<Row> rows = new ArrayList<>();
    List<List<Integer>> topics = new ArrayList<>();
    int features = NUMBERS;
    for (int i = 0; i < count; i++) {
      int topic = random.nextInt(Math.min(LABELS, 1 + i / 4));
      topic = Math.min(i % 2 == 0 ? topic % 3 : topic, topics.size());
      TreeSet<Integer> words = new TreeSet<>();
      if (topic == topics.size()) {
        topics.add(List.of(features++, features++, features++));
      }
      words.addAll(topics.get(topic));
      words.add(NUMBERS + random.nextInt(features - NUMBERS));
      for (int word = 0; word < newWordsEach; word++) {
        words.add(features++);
      }
      Features.Builder x = new Features.Builder();
      x.add(0, i % 50 == 7 ? Double.NaN : 500 + random.nextDouble());
      x.add(1, i < 100 ? 0 : random.nextInt(3));
      words.forEach(word -> x.add(word, 1));
      rows.add(new Row(x.build(), Labels.of(topics.size(), topic)));
    }
    return rows;
  }

  private static Shape emptyShape(Subject subject) {
    return new Shape(0, 0, !subject.isMultiLabel());
  }

  private static void growFor(Shape shape, Row row) {
    while (shape.featureCount() <= row.features().index(row.features().size() - 1)) {
      var unused =
          shape.featureCount() < NUMBERS ? shape.addFeature(Shape.Kind.NUMBER) : shape.addWord(0);
    }
    while (shape.labelCount() < row.labels().count()) {
      shape.addLabel();
    }
  }

  private static List<Double> scores(OwnLearner learner, Row row) {
    Forecast forecast = new Forecast(0);
    learner.predict(row.features(), forecast);
    return IntStream.range(0, LABELS).mapToObj(forecast::score).toList();
  }

  @ParameterizedTest
  @MethodSource("growing")
  void answersDoNotDependOnWhenTheShapeGrewOrOnReloading(Subject subject) {
    List<Row> rows = texts(900, 50);
    Shape whole = emptyShape(subject);
    rows.forEach(row -> growFor(whole, row));
    Shape growing = emptyShape(subject);
    OwnLearner early = subject.learner(whole);
    OwnLearner late = subject.learner(growing);
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      growFor(growing, row);
      assertEquals(scores(early, row), scores(late, row), "row " + i);
      early.train(row);
      late.train(row);
      if (i % 250 == 3) {
        byte[] saved = LearnerContractTest.bytes(late);
        late = subject.learner(growing);
        late.persist(Archive.loading(saved));
      }
    }
    for (Exemplar stored : late.window()) {
      assertEquals(rows.get(rows.size() - 1 - (int) stored.age()).features(), stored.features());
    }
  }

  @ParameterizedTest
  @MethodSource("growing")
  void memoryStaysBoundedOnAnEndlessVocabulary(Subject subject) {
    List<Row> rows = texts(6000, 100);
    Shape shape = emptyShape(subject);
    rows.forEach(row -> growFor(shape, row));
    OwnLearner learner = subject.learner(shape);
    long early = 0;
    for (int i = 0; i < rows.size(); i++) {
      learner.train(rows.get(i));
      if (i % 250 == 0) {
        scores(learner, rows.get(i));
        long bytes = HeapSize.of(learner) - HeapSize.of(shape);
        early = i <= 1500 ? Math.max(early, bytes) : early;
        assertTrue(bytes <= 2 * early, bytes + " bytes at row " + i + ", from " + early);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("growing")
  void memoryFollowsTheRowsAndNotTheDeclaredWidth(Subject subject) {
    OwnLearner learner = subject.learner(new Shape(1 << 20, 50, !subject.isMultiLabel()));
    Features x = Features.of(new int[] {3, 70_000, (1 << 20) - 1}, new double[] {1, 2, 3}, 3);
    Row row = new Row(x, Labels.of(50, 7));
    learner.train(row);
    assertTrue(scores(learner, row).get(7) > 0);
    assertTrue(HeapSize.of(learner) < 200_000, HeapSize.of(learner) + " bytes");
  }

  @ParameterizedTest
  @MethodSource("forgetting")
  void aForgottenRowLeavesAndTheOthersKeepTheirAges(Subject subject) {
    List<Row> rows = subject.rows(300).stream().filter(Row::isTrainable).toList();
    OwnLearner learner = subject.learner();
    Random random = new Random(5);
    for (Row row : rows) {
      learner.train(row);
      if (random.nextInt(3) == 0) {
        long age = random.nextInt(50);
        List<Long> expected = ages(learner).stream().filter(other -> other != age).toList();
        learner.as(Forgetting.class).orElseThrow().forget(age);
        assertEquals(expected, ages(learner));
        assertTrue(
            learner.explain(row.features()).stream().noneMatch(n -> n.exemplar().age() == age));

        OwnLearner loaded = subject.learner();
        loaded.persist(Archive.loading(LearnerContractTest.bytes(learner)));
        assertEquals(expected, ages(loaded));
        assertEquals(scores(loaded, rows.get(9)), scores(learner, rows.get(9)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("forgetting")
  void aLearnerThatHasForgottenEverythingLearnsAgain(Subject subject) {
    List<Row> rows = subject.rows(30).stream().filter(Row::isTrainable).toList();
    OwnLearner learner = subject.learner();
    rows.forEach(learner::train);
    IntStream.range(0, rows.size()).forEach(learner.as(Forgetting.class).orElseThrow()::forget);
    assertEquals(List.of(), learner.explain(rows.get(1).features()));

    learner.train(rows.get(1));
    assertEquals(List.of(0L), ages(learner));
    assertEquals(1, learner.explain(rows.get(1).features()).size());
  }

  private static List<Long> ages(OwnLearner learner) {
    return learner.window().stream().map(Exemplar::age).toList();
  }
}

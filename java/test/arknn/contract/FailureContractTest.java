package arknn.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.BadInputException;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.learn.FailStop;
import arknn.state.Archive;
import java.util.List;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No learner of ours answers, learns or is saved after it has failed in the middle of a row. */
class FailureContractTest {
  @ParameterizedTest
  @MethodSource("arknn.contract.LearnerContractTest#subjects")
  void aFailureInMidRowStopsTheModel(Subject subject) {
    List<Row> rows = subject.rows(100).stream().filter(Row::isTrainable).toList();
    FailStop learner = new FailStop(subject.learner());
    rows.forEach(learner::train);
    Row last = rows.get(rows.size() - 1);
    learner.persist(Archive.saving());

    // No reader makes such a row; it stands in for the heap running out.
    assertThrows(NullPointerException.class, () -> learner.train(new Row(null, null)));
    List<Executable> uses =
        List.of(
            () -> learner.predict(last.features(), new Forecast(last.labels().count())),
            () -> learner.train(last),
            () -> learner.explain(last.features()),
            () -> learner.persist(Archive.saving()));
    for (Executable use : uses) {
      String message = assertThrows(BadInputException.class, use).getMessage();
      assertTrue(message.contains("failed in the middle of a row"), message);
    }
  }

  @ParameterizedTest
  @MethodSource("arknn.contract.LearnerContractTest#subjects")
  void aFailedPredictionLosesNothing(Subject subject) {
    List<Row> rows = subject.rows(100).stream().filter(Row::isTrainable).toList();
    FailStop learner = new FailStop(subject.learner());
    rows.forEach(learner::train);
    Row row = rows.get(1);
    List<String> before = subject.answer(learner, row);
    assertThrows(NullPointerException.class, () -> learner.predict(row.features(), null));
    assertThrows(BadInputException.class, () -> learner.train(row));

    Archive saved = Archive.saving();
    learner.persist(saved);
    FailStop loaded = new FailStop(subject.learner());
    loaded.persist(Archive.loading(saved.toBytes()));
    assertEquals(before, subject.answer(loaded, row));
  }
}

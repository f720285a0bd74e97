package arknn.bridge;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.learn.OwnLearner.Exemplar;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowIdsTest {
  private static Map<String, Object> ticket(int number) {
    return Map.of("title", "please help with topic" + number % 3, "number", 1000L + number);
  }

  private static List<String> storedIds(Model model) {
    return Arrays.asList(model.ids(model.learner().window()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"SLI", "ARkNNPlus"})
  void anIdStandsForOneRow(String learner) {
    Model model = Model.create(learner, null);
    for (int number = 0; number < 4; number++) {
      assertTrue(model.learn(ticket(number), List.of("a", "b"), "t" + number));
    }
    byte[] before = ModelFile.save(model);
    assertFalse(model.learn(ticket(1), List.of("b", "a"), "t1"));
    assertArrayEquals(before, ModelFile.save(model));

    Model loaded = ModelFile.load(before, "the model");
    assertTrue(loaded.learn(ticket(1), List.of("c"), "t1"));
    assertTrue(loaded.forget("t2"));
    assertFalse(loaded.forget("t2"));
    assertEquals(List.of("t0", "t3", "t1"), storedIds(loaded));
    assertEquals(2, loaded.learner().window().get(2).labels().first());
  }

  @Test
  void aCorrectionIsNoEvidenceThatACounterRepeats() {
    Model model = Model.create("SLI", null);
    for (int number = 0; number < 300; number++) {
      model.learn(ticket(number), List.of("guess"), "t" + number);
      model.learn(ticket(number / 2), List.of("truth" + number), "t" + number / 2);
    }
    assertEquals("ignore", model.plan().kinds().get("number").toString());
  }

  @Test
  void oldIdsGoUnlessTheirRowIsStillStored() {
    RowIds ids = new RowIds();
    int rows = 0;
    for (; !ids.needsTrimming(); rows++) {
      ids.put("t" + rows, new RowIds.Learned(rows, 0, 0));
    }
    ids.trim(List.of(new Exemplar("window", rows - 1 - 5, 1, null, null)), rows);
    assertNotNull(ids.get("t5"));
    assertNull(ids.get("t" + (rows - RowIds.LATEST - 1)));
    assertNotNull(ids.get("t" + (rows - RowIds.LATEST)));
  }
}

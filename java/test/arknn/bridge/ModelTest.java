package arknn.bridge;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.BadInputException;
import arknn.io.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A model on records, as the service and the Flink job use it. */
class ModelTest {
  @SuppressWarnings("unchecked")
  private static Map<String, Object> record(String json) {
    return (Map<String, Object>) Json.parse(json.replace('\'', '"'));
  }

  private static Model tagger() {
    Model model = Model.create("ARkNN -k 1", null);
    model.learn(
        record("{'id': 7, 'title': 'Please refund my order', 'age': 3}"),
        List.of("billing", "bug"));
    model.learn(record("{'id': 8, 'title': 'My order crashes it', 'age': 9.5}"), Set.of("bug"));
    return model;
  }

  @Test
  void aRecordIsTaggedByItsWordsAndChangesNothing() {
    Model model = tagger();
    byte[] before = ModelFile.save(model);
    Map<String, Double> tags =
        model.tag(record("{'title': 'a refund, please!', 'new': 'x', 'age': 3}"));
    assertEquals(Set.of("billing", "bug"), tags.keySet());
    assertArrayEquals(before, ModelFile.save(model));
  }

  @Test
  void aBadRecordChangesNothing() {
    Model model = tagger();
    byte[] before = ModelFile.save(model);
    Map<String, Object> bad =
        record("{'id': 9, 'title': 'new words here', 'shop': 'x', 'age': 'old'}");
    String message =
        assertThrows(BadInputException.class, () -> model.learn(bad, List.of("bug"))).getMessage();
    assertTrue(message.contains("--columns age=category"), message);
    assertArrayEquals(before, ModelFile.save(model));
  }

  @Test
  void aLoadedModelSavesTheSameBytes() {
    for (Model model : List.of(tagger(), Model.create("ARkNNPlus", null))) {
      byte[] saved = ModelFile.save(model);
      Model loaded = ModelFile.load(saved, "model");
      assertArrayEquals(saved, ModelFile.save(loaded));
      Map<String, Object> query = record("{'title': 'my order crashes', 'age': 9}");
      assertEquals(model.tag(query), loaded.tag(query));
    }
  }
}

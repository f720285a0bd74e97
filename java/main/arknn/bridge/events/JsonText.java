package arknn.bridge.events;

import arknn.data.BadInputException;
import arknn.io.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;

/** Events, rows and answers as UTF-8 JSON. What is written reads back the same. */
public final class JsonText {
  private JsonText() {}

  /** Refuses bad JSON as a bad event. */
  public static Object parse(byte[] text) {
    try {
      return Json.parse(text, 0, text.length);
    } catch (BadInputException e) {
      throw Refusal.bad(e.getMessage());
    }
  }

  public static byte[] of(Object value) {
    return Json.write(value);
  }

  /** An object that keeps the order of its keys, each of which is followed by its value. */
  static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }
}

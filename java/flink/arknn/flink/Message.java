package arknn.flink;

import arknn.bridge.events.Event;
import arknn.bridge.events.JsonText;
import arknn.bridge.events.Refusal;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** An event or an answer on its way, as JSON. Flink serializes the fields itself. */
public final class Message {
  static final TypeInformation<Message> TYPE = TypeInformation.of(Message.class);

  /** Empty if the JSON names no model, which is refused where all other bad events are. */
  public String model;

  public byte[] json;

  /** An event's line in its file; otherwise 0. */
  public long line;

  public Message() {}

  Message(String model, byte[] json, long line) {
    this.model = model;
    this.json = json;
    this.line = line;
  }

  static Message ofEvent(byte[] json, long line) {
    try {
      return new Message(modelOf(JsonText.parse(json)).toString(), json, line);
    } catch (Refusal refusedLater) {
      return new Message("", json, line);
    }
  }

  /** The name as it was sent: a string or a Long. */
  static Object modelOf(Object event) {
    Object name = event instanceof Map<?, ?> keys ? keys.get("model") : null;
    Event.name(name, "an event's 'model'");
    return name;
  }
}

package arknn.bridge.events;

import arknn.bridge.Model;
import arknn.bridge.events.Event.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Answers the bodies of the service's requests, so that Python parses and writes no JSON. */
public final class Requests {
  public static final int MOST_EVENTS = 1000;

  private final EventHandler handler;

  public Requests(Ledger ledger, long waitMillis) {
    handler = new EventHandler(ledger, waitMillis);
  }

  public byte[] predict(Model model, byte[] body) {
    return JsonText.of(handle(Event.of(Op.PREDICT, JsonText.parse(body)), model));
  }

  public byte[] learn(Model model, byte[] body) {
    return JsonText.of(handle(Event.of(Op.LEARN, JsonText.parse(body)), model));
  }

  public byte[] batch(Model model, byte[] body) {
    Map<String, Object> batch = Event.object(JsonText.parse(body), "a batch");
    if (batch.size() != 1 || !(batch.get("events") instanceof List<?> events)) {
      throw Refusal.bad("a batch must have one key, 'events', with a list");
    }
    if (events.size() > MOST_EVENTS) {
      throw new Refusal(
          Refusal.TOO_LARGE, "a batch may have at most %d events".formatted(MOST_EVENTS));
    }
    List<Object> answers = new ArrayList<>();
    for (Object json : events) {
      try {
        answers.add(handle(Event.of(json), model));
      } catch (Refusal refusal) {
        answers.add(refusal.answer());
      }
    }
    return JsonText.of(Map.of("answers", answers));
  }

  private Map<String, Object> handle(Event event, Model model) {
    if (event.op() == Op.FORGET) {
      throw Refusal.bad("a row is forgotten by a DELETE request of its own");
    }
    return handler.handle(event, model, System.currentTimeMillis());
  }
}

package arknn.bridge.events;

import arknn.bridge.Model;
import arknn.bridge.events.Ledger.Entry;
import arknn.data.BadInputException;
import arknn.io.text.Quoted;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Carries out events. A model learns only tags that it is sent, and never its own predictions.
 *
 * @param waitMillis how long a predicted row waits for its tags
 */
public record EventHandler(Ledger ledger, long waitMillis) {
  public static final int MOST_ROW_BYTES = 1 << 20;
  public static final int MOST_FIELDS = 2000;
  public static final int MOST_MODEL_TAGS = 20_000;
  private static final double DAY_MILLIS = 86_400_000;

  /** An untrained model. {@code columns} gives kinds to fields, in place of the guesses. */
  public static Model newModel(String learner, Map<String, String> columns) {
    Model model = Model.create(learner, null);
    model.plan().choose(columns);
    return model;
  }

  /** Refuses, before any event has come, a learner or columns that could not serve. */
  public static void check(String learner, Map<String, String> columns) {
    Model model = newModel(learner, columns);
    if (!model.grows() || !model.forgets()) {
      throw new BadInputException(
          "'%s' cannot take new words and tags, or cannot forget a row; use ARkNNPlus or ARkNN"
              .formatted(learner));
    }
    // A learner that takes only one class a row refuses this.
    newModel(learner, Map.of()).learn(Map.of("text", "a few words"), List.of("tag"));
  }

  /** Returns the answer, ready for {@link JsonText#of}, or throws a {@link Refusal}. */
  public Map<String, Object> handle(Event event, Model model, long nowMillis) {
    try {
      return switch (event.op()) {
        case PREDICT -> predict(event, model, nowMillis);
        case LEARN -> learn(event, model, nowMillis);
        case FORGET -> forget(event, model);
      };
    } catch (BadInputException e) {
      throw Refusal.bad(e.getMessage());
    }
  }

  private Map<String, Object> predict(Event event, Model model, long nowMillis) {
    byte[] row = text(event.row());
    Map<String, Double> scores = model.tag(event.row(), event.top(), event.threshold());
    if (event.id() != null) {
      ledger.addWaiting(event.id(), row, JsonText.of(scores.keySet()), nowMillis);
    }
    return JsonText.object("id", event.givenId(), "tags", scores.keySet(), "scores", scores);
  }

  private Map<String, Object> learn(Event event, Model model, long nowMillis) {
    Entry waiting = ledger.waiting(event.id(), nowMillis - waitMillis);
    Entry known = waiting != null ? waiting : ledger.learned(event.id());
    if (known == null && event.row() == null) {
      throw unknownRow(event.id());
    }
    byte[] row = event.row() == null ? known.row() : text(event.row());
    byte[] tags = JsonText.of(event.tags());
    // A model remembers only its latest ids, but a client may repeat an event of any age.
    boolean repeated =
        waiting == null
            && known != null
            && Arrays.equals(known.tags(), tags)
            && Arrays.equals(known.row(), row);
    Map<String, Object> record = event.row() == null ? record(row) : event.row();
    boolean changed = !repeated && teach(model, event.id(), record, event.tags());
    if (changed) {
      double score = waiting == null ? Double.NaN : jaccard(list(waiting.tags()), event.tags());
      ledger.addLesson(event.id(), row, tags, score);
    }
    return JsonText.object("id", event.givenId(), "changed", changed);
  }

  private Map<String, Object> forget(Event event, Model model) {
    boolean changed = model.forget(event.id());
    ledger.remove(event.id());
    return JsonText.object("id", event.givenId(), "changed", changed);
  }

  /**
   * Teaches a model what {@link Ledger#addLesson} recorded. Once an earlier row has been erased, a
   * field may be guessed otherwise and the row refused, as it would have been in the first place.
   */
  public static void replay(Model model, String id, byte[] row, byte[] tags) {
    try {
      teach(model, id, record(row), list(tags));
    } catch (BadInputException refused) {
      // The model is as it was.
    }
  }

  private static boolean teach(Model model, String id, Map<String, Object> record, List<?> tags) {
    model.limit(MOST_FIELDS, MOST_MODEL_TAGS);
    return model.learn(record, tags, id);
  }

  private Refusal unknownRow(String id) {
    BigDecimal days = new BigDecimal(waitMillis / DAY_MILLIS, new MathContext(3));
    return new Refusal(
        Refusal.UNKNOWN_ROW,
        "no row has the id %s: it was not predicted, was deleted, or has expired after waiting %s days; send the tags again with their 'row'"
            .formatted(Quoted.text(id), days.stripTrailingZeros().toPlainString()));
  }

  private static byte[] text(Map<String, Object> row) {
    if (row.size() > MOST_FIELDS) {
      throw Refusal.bad("a row may have at most %d fields".formatted(MOST_FIELDS));
    }
    byte[] text = JsonText.of(row);
    if (text.length > MOST_ROW_BYTES) {
      throw new Refusal(Refusal.TOO_LARGE, "a row may have at most 1 MiB of JSON");
    }
    return text;
  }

  private static Map<String, Object> record(byte[] row) {
    return Event.object(JsonText.parse(row), "a stored row");
  }

  private static List<?> list(byte[] tags) {
    return (List<?>) JsonText.parse(tags);
  }

  private static double jaccard(List<?> predicted, List<String> truth) {
    long both = truth.stream().filter(predicted::contains).count();
    long either = predicted.size() + truth.size() - both;
    return either == 0 ? 1 : both / (double) either;
  }
}

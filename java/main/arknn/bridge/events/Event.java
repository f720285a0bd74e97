package arknn.bridge.events;

import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * One event for one model, whose form has been checked.
 *
 * @param givenId a string or a Long, as it was sent; null for a prediction that is not to be kept
 * @param row null if the row is to be found by its id
 * @param tags sorted and distinct; null unless the event is to learn
 * @param top the most tags to predict, or 0
 * @param threshold the least probability of a predicted tag, or NaN
 */
public record Event(
    Op op, Object givenId, Map<String, Object> row, List<String> tags, int top, double threshold) {
  public static final int LONGEST_NAME = 256;
  public static final int MOST_TAGS = 256;

  /** What an event asks for. */
  public enum Op {
    PREDICT("id", "row", "top", "threshold"),
    LEARN("id", "row", "tags"),
    FORGET("id");

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes it so.
    private final List<String> keys;

    Op(String... keys) {
      this.keys = List.of(keys);
    }

    static Op named(Object name) {
      for (Op op : values()) {
        if (op.toString().equals(name)) {
          return op;
        }
      }
      throw Refusal.bad("an event's 'op' must be 'predict', 'learn' or 'forget'");
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** From parsed JSON that names its own {@code op}. Its {@code model} is the caller's to read. */
  public static Event of(Object json) {
    return of(Op.named(object(json, "an event").get("op")), json);
  }

  /** From parsed JSON that was sent to do {@code op}. */
  public static Event of(Op op, Object json) {
    Map<String, Object> body = object(json, "an event");
    for (String key : body.keySet()) {
      boolean routes = key.equals("model") || (key.equals("op") && Op.named(body.get(key)) == op);
      if (!op.keys.contains(key) && !routes) {
        throw Refusal.bad(
            "%s takes %s, and not %s".formatted(op, Quoted.list(op.keys), Quoted.text(key)));
      }
    }
    Object id = body.get("id");
    if (id != null || op != Op.PREDICT) {
      name(id, "'id'");
    }
    Object row = body.get("row");
    return new Event(
        op,
        id,
        row == null && op != Op.PREDICT ? null : object(row, "'row'"),
        op == Op.LEARN ? tags(body.get("tags")) : null,
        top(body.get("top")),
        threshold(body.get("threshold")));
  }

  /** The id as text, so that 7 and "7" are one row. */
  public String id() {
    return givenId == null ? null : givenId.toString();
  }

  /** Checks an id, a tag or a model's name, and returns it as text. */
  public static String name(Object value, String what) {
    String name = value instanceof String || value instanceof Long ? value.toString() : "";
    if (name.isBlank()) {
      throw Refusal.bad(what + " must be a text that is not blank, or a whole number");
    }
    if (name.length() > LONGEST_NAME) {
      throw Refusal.bad("%s may have at most %d characters".formatted(what, LONGEST_NAME));
    }
    // Half of a surrogate pair has no UTF-8, so it could not be stored as it came.
    if (name.codePoints()
        .anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
      throw Refusal.bad(what + " has a control character or broken Unicode");
    }
    return name;
  }

  @SuppressWarnings("unchecked") // The keys of parsed JSON are strings.
  static Map<String, Object> object(Object json, String what) {
    if (!(json instanceof Map)) {
      throw Refusal.bad(what + " must be a JSON object");
    }
    return (Map<String, Object>) json;
  }

  private static List<String> tags(Object json) {
    if (!(json instanceof List<?> given)) {
      throw Refusal.bad("'tags' must be a list of all the row's tags; [] if it has none");
    }
    if (given.size() > MOST_TAGS) {
      throw Refusal.bad("a row may have at most %d tags".formatted(MOST_TAGS));
    }
    Set<String> tags = new TreeSet<>();
    for (Object tag : given) {
      tags.add(Words.plain(name(tag, "a tag")));
    }
    return List.copyOf(tags);
  }

  private static int top(Object json) {
    if (json == null) {
      return 0;
    } else if (json instanceof Long top && top > 0) {
      return (int) Math.min(top, Integer.MAX_VALUE);
    }
    throw Refusal.bad("'top' must be a whole number above 0");
  }

  private static double threshold(Object json) {
    if (json == null) {
      return Double.NaN;
    } else if (json instanceof Number least && Math.abs(least.doubleValue() - 0.5) <= 0.5) {
      return least.doubleValue();
    }
    throw Refusal.bad("'threshold' must be a number from 0 to 1");
  }
}

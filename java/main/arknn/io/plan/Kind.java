package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.io.text.Quoted;
import java.util.Arrays;
import java.util.Locale;

/** What a column is. Saved models hold the names. */
public enum Kind {
  NUMBER,
  CATEGORY,
  TEXT,
  /** A list of numbers of a fixed length, such as an embedding. */
  VECTOR,
  TAGS,
  LABEL,
  CLASS,
  IGNORE;

  /** The kind that a user has named. */
  public static Kind of(String word) {
    for (Kind kind : values()) {
      if (kind.toString().equals(word)) {
        return kind;
      }
    }
    throw new BadInputException(
        "a column's kind is one of %s, not %s"
            .formatted(Arrays.toString(values()), Quoted.text(word)));
  }

  boolean isTarget() {
    return this == TAGS || this == LABEL || this == CLASS;
  }

  /** How a user gives a column this kind. */
  String option(String column) {
    String pair = column.replaceAll("\\p{Cc}", "?") + "=" + this;
    boolean bare = pair.matches("[\\w.][\\w.=/-]*");
    return "--columns " + (bare ? pair : "'" + pair.replace("'", "'\\''") + "'");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package arknn.io.columns;

import arknn.data.Labels;
import arknn.io.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A column of a file, before it is known to be a feature or a label.
 *
 * @param categories null unless the column is nominal
 * @param datePattern null unless it holds dates, which count as numbers
 */
public record Attribute(String name, Kind kind, Words categories, String datePattern) {
  private static final Set<String> ABSENT_WORDS = Set.of("0", "0.0", "false", "f", "no", "n");

  public enum Kind {
    NUMERIC,
    NOMINAL,
    DATE,
    /** Free text, such as an id. It is neither a feature nor a label. */
    TEXT
  }

  public static Attribute of(String name, Kind kind) {
    return new Attribute(name, kind, null, null);
  }

  public static Attribute nominal(String name, Words categories) {
    return new Attribute(name, Kind.NOMINAL, categories, null);
  }

  /** 1 for a word such as "yes", 0 for one such as "no", and -1 for any other. */
  public static int truth(String word) {
    if (Labels.meansPresent(word)) {
      return 1;
    }
    return ABSENT_WORDS.contains(word.toLowerCase(Locale.ROOT)) ? 0 : -1;
  }

  /** Whether it is declared with a word for yes, a word for no, or one of each. */
  public boolean isBoolean() {
    if (kind != Kind.NOMINAL || categories.size() > 2) {
      return false;
    }
    List<String> words = categories.list();
    if (words.size() == 1) {
      return truth(words.get(0)) >= 0;
    }
    int first = truth(words.get(0));
    int second = truth(words.get(1));
    return (first + second == 1) || (words.contains("-1") && words.contains("1"));
  }
}

package arknn.io.columns;

import arknn.io.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Finds a column by its name or, failing that, by its name in another letter case, without the
 * blanks around it, or with its accents and spaces encoded as the CSV reader has them.
 */
public final class Names {
  static final int ABSENT = -1;
  static final int AMBIGUOUS = -2;

  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> loose = new HashMap<>();

  public Names(List<String> names) {
    for (int column = 0; column < names.size(); column++) {
      put(exact, names.get(column), column);
      put(loose, loosely(names.get(column)), column);
    }
  }

  /** Renames the later columns of one name to "name (2)" and so on. */
  public static void makeDistinct(List<String> names) {
    Map<String, Integer> uses = new HashMap<>();
    for (int column = 0; column < names.size(); column++) {
      for (int use; (use = uses.merge(names.get(column), 1, Integer::sum)) > 1; ) {
        names.set(column, names.get(column) + " (" + use + ")");
      }
    }
  }

  private static void put(Map<String, Integer> columns, String name, int column) {
    if (columns.putIfAbsent(name, column) != null) {
      columns.put(name, AMBIGUOUS);
    }
  }

  /** The name's position, or a negative number if no column or several have it. */
  public int find(String name) {
    Integer column = exact.get(name);
    return column != null ? column : loose.getOrDefault(loosely(name), ABSENT);
  }

  private static String loosely(String name) {
    return Words.plain(name).toLowerCase(Locale.ROOT);
  }
}

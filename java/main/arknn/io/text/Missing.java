package arknn.io.text;

import java.util.Locale;
import java.util.Set;

/** The words that stand in for a value. */
public final class Missing {
  private static final Set<String> NOT_FINITE =
      Set.of("nan", "-nan", "inf", "+inf", "-inf", "infinity", "+infinity", "-infinity");
  private static final Set<String> NO_VALUE =
      Set.of(
          "", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "\\N");

  private Missing() {}

  /** NaN and the infinities, as Java, Python and C print them. They count as missing. */
  public static boolean isNotFinite(String word) {
    return NOT_FINITE.contains(word.toLowerCase(Locale.ROOT));
  }

  /** What spreadsheets, databases, R and pandas write in a CSV cell that has no value. */
  public static boolean isNoValue(String cell) {
    return NO_VALUE.contains(cell);
  }
}

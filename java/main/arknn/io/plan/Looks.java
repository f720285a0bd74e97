package arknn.io.plan;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a column's name, or one of its values, looks like. */
final class Looks {
  /** What a name suggests. The values have the last word, as "id" and "time" are words too. */
  enum Hint {
    NONE,
    /** The row's own id. */
    ROW_ID,
    /** The id of something, such as a shop, that may come again. */
    ID,
    TIME,
    TEXT
  }

  private static final Pattern ROW_ID =
      Pattern.compile("(?i)|_?id|row[_ ]?(id|no|num|number)?|index|idx|[ug]uid|unnamed: 0");
  private static final Pattern ID = Pattern.compile(".*([_ .-](?i:id|uuid)|[a-z]I[dD])");
  private static final Pattern TEXT =
      Pattern.compile("(?i)text|title|subject|body|message|description|summary|comment");
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(.*[_ .-])?(time|timestamp|date|datetime|ts|epoch|created|updated)|.*_at");

  private static final String MONTH =
      "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
  private static final Pattern DATE_OR_TIME =
      Pattern.compile(
          String.join(
              "|",
              "(\\d{1,4}[-/]\\d\\d?[-/]\\d{1,4}",
              "\\d{4}\\.\\d\\d?\\.\\d\\d?",
              "\\d\\d?\\.\\d\\d?\\.\\d{4}",
              "\\d\\d\\.\\d\\d\\.\\d\\d",
              "\\d\\d?\\.\\d\\d?\\.\\d\\d(?= \\d)",
              "(\\w{3,9},? )?(\\d\\d?[ -]" + MONTH + "[ -]|" + MONTH + " \\d\\d?,? )\\d{2,4}",
              "\\d\\d?:\\d\\d)([T :,] ?\\d[-+:.\\d ]*+[A-Za-z]{0,4}| ?[AaPp][Mm]|Z)?"));

  // A version or an address, such as 1.2.0, is not one.
  private static final Pattern MEASURE =
      Pattern.compile(
          "(?!\\d++(?:\\.\\d++){2,}+$)([-+]?)(\\p{Sc}?) ?([-+]?[.,]?\\d(?:[\\d.,' ]*\\d)?)"
              + " ?(\\D{0,8})");
  private static final Pattern ORDINAL = Pattern.compile("st|nd|rd|th");
  private static final int LONGEST_LOOKED_AT = 40;

  /** A number with a unit, such as 12 kg, $3.50 or 1st. */
  record Measure(String number, String unit) {
    /** Nobody names a category 2.5 kg or 15%, but one may be 4G or 1st. */
    boolean isSurelyANumber() {
      return number.matches(".*[.,].*") || unit.matches(".*[%\\p{Sc}].*");
    }
  }

  private Looks() {}

  static Hint hint(String name) {
    if (TEXT.matcher(name).matches()) {
      return Hint.TEXT;
    }
    if (ROW_ID.matcher(name).matches()) {
      return Hint.ROW_ID;
    }
    return ID.matcher(name).matches()
        ? Hint.ID
        : TIME.matcher(name).matches() ? Hint.TIME : Hint.NONE;
  }

  /** Whether two names of some length differ only in their case, or within two adjacent letters. */
  static boolean isMisspelling(String name, String other) {
    int shorter = Math.min(name.length(), other.length());
    int head = 0;
    int tail = 0;
    while (head < shorter && name.regionMatches(true, head, other, head, 1)) {
      head++;
    }
    while (head + tail < shorter
        && name.charAt(name.length() - 1 - tail) == other.charAt(other.length() - 1 - tail)) {
      tail++;
    }
    return shorter >= 4 && Math.max(name.length(), other.length()) - head - tail <= 2;
  }

  static boolean isDateOrTime(String value) {
    return value.length() <= LONGEST_LOOKED_AT && DATE_OR_TIME.matcher(value).matches();
  }

  /** The value as a number and its unit, or null. */
  static Measure measure(String value) {
    Matcher parts = MEASURE.matcher(value);
    if (value.length() > LONGEST_LOOKED_AT || !parts.matches()) {
      return null;
    }
    String unit =
        ORDINAL.matcher(parts.group(4)).matches() ? "th" : parts.group(2) + parts.group(4);
    return unit.isEmpty() ? null : new Measure(parts.group(1) + parts.group(3), unit);
  }

  /** About how many words there are, up to 3. Scripts without spaces have one in three letters. */
  static int wordCount(String value) {
    int thirds = 3;
    for (int i = 1; i < value.length() && thirds < 9; i++) {
      char c = value.charAt(i);
      if (Character.isWhitespace(c)) {
        thirds += Character.isWhitespace(value.charAt(i - 1)) ? 0 : 3;
      } else if ((c >= '\u0e00' && c <= '\u109f') || (c >= '\u3000' && c <= '\u9fff')) {
        thirds++;
      }
    }
    return Math.min(3, thirds / 3);
  }
}

package arknn.io.csv;

import arknn.io.text.Decimals;
import arknn.io.text.Quoted;
import java.text.Normalizer;
import java.util.regex.Pattern;

/**
 * Numbers as spreadsheets write them. A file has one decimal mark, which the first number that can
 * be read in only one way settles: 1,5 and 1.234,5 do, but 1,234 does not.
 */
final class CsvNumbers {
  private final Notation point = new Notation('.', ',');
  private final Notation comma = new Notation(',', '.');
  private final Notation usual;
  private Notation settled;
  private boolean sawUnusualMark;

  CsvNumbers(char separator) {
    // Spreadsheets separate with semicolons where the comma is the decimal mark.
    usual = separator == ';' ? comma : point;
  }

  /** The cell's value if it is a plain number; otherwise NaN, and the text has to be looked at. */
  double plain(CsvRecords records, int cell) {
    Decimals decimals = (settled == null ? point : settled).decimals;
    double value = decimals.scan(records.bytes, records.from[cell]);
    for (int p = records.from[cell]; settled == null && p < records.to[cell]; p++) {
      value = records.bytes[p] == '.' ? Double.NaN : value;
    }
    return decimals.end == records.to[cell] ? value : Double.NaN;
  }

  /** Whether the text is a number with either decimal mark. */
  boolean couldBeNumber(String text) {
    return !Double.isNaN(point.parse(text)) || !Double.isNaN(comma.parse(text));
  }

  /** As {@link #couldBeNumber}, and settles the mark if this number can. */
  boolean observe(String text) {
    boolean withPoint = !Double.isNaN(point.parse(text));
    boolean withComma = !Double.isNaN(comma.parse(text));
    if (settled == null && withPoint != withComma) {
      settled = withPoint ? point : comma;
    }
    sawUnusualMark |= settled == null && withPoint && text.indexOf(usual == point ? ',' : '.') >= 0;
    return withPoint || withComma;
  }

  /** Whether a number that was observed will be refused, unless a later one settles the mark. */
  boolean isInDoubt() {
    return settled == null && sawUnusualMark;
  }

  /** The number, or NaN if {@link #fault} has something to say. */
  double value(String text) {
    if (settled == null && observe(text) && settled == null) {
      if (point.parse(text) == comma.parse(text)) {
        return point.parse(text);
      }
      if (text.indexOf(usual.mark) >= 0) {
        settled = usual;
      }
    }
    return settled == null ? Double.NaN : settled.parse(text);
  }

  String fault(String text) {
    String shown = Quoted.text(text);
    if (!couldBeNumber(text)) {
      return shown + " is not a number";
    }
    if (settled == null) {
      return shown
          + " could have a decimal mark or a thousands separator: save the file with commas"
          + " between cells, decimal points and no thousands separators";
    }
    return shown + " does not have the decimal mark of the other numbers, '" + settled.mark + "'";
  }

  private static final class Notation {
    final char mark;
    final Decimals decimals;
    private final Pattern grouped;

    Notation(char mark, char thousands) {
      this.mark = mark;
      this.decimals = new Decimals(mark);
      this.grouped =
          Pattern.compile(
              "[-+]?[1-9]\\d{0,2}([" + thousands + " '\u2019]\\d{3}){1,6}([" + mark + "]\\d*)?");
    }

    double parse(String text) {
      if (text.isEmpty() || Character.isLetter(text.charAt(0))) {
        return Double.NaN;
      }
      double value = decimals.parse(text);
      if (!Double.isNaN(value)) {
        return value;
      }
      String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('\u2212', '-');
      return decimals.parse(
          grouped.matcher(plain).matches() ? plain.replaceAll("[^-\\d" + mark + "]", "") : plain);
    }
  }
}

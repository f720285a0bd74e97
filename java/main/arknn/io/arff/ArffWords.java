package arknn.io.arff;

import arknn.data.BadInputException;
import arknn.io.table.Column;
import arknn.io.text.Decimals;
import arknn.io.text.Lines;
import arknn.io.text.Missing;
import arknn.io.text.Quoted;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;

/** The values of the ARFF cells that are not plain numbers, and the errors in cells. */
final class ArffWords {
  private final Lines lines;
  private final ArffTokens tokens;
  private final Decimals decimals = new Decimals('.');
  private final Map<String, SimpleDateFormat> dateFormats = new HashMap<>();
  private final Map<Integer, String> datePatterns;

  ArffWords(Lines lines, ArffTokens tokens, Map<Integer, String> datePatterns) {
    this.datePatterns = datePatterns;
    this.lines = lines;
    this.tokens = tokens;
  }

  /** The current word as the cell of a string attribute; null if it is missing. */
  String string(int column, Column attribute) {
    return isMissing(column, attribute) ? null : tokens.text();
  }

  private boolean isMissing(int column, Column attribute) {
    if (tokens.isEmpty()) {
      throw lines.error(column, attribute.name(), "the value is empty; write ? for a missing one");
    }
    return !tokens.quoted && tokens.is("?");
  }

  /** The value of the current word: a number, a category's index, or NaN if it is missing. */
  double value(int column, Column attribute) {
    if (isMissing(column, attribute)) {
      return Double.NaN;
    }
    if (attribute.type() == Column.Type.NOMINAL) {
      int index = attribute.categories().indexOf(tokens.bytes, tokens.from, tokens.to);
      return index >= 0 ? index : equalNumber(column, attribute);
    }
    if (attribute.type() == Column.Type.NUMBER) {
      return number(column, attribute.name());
    }
    return date(column, attribute);
  }

  private double number(int column, String name) {
    String text = tokens.text().strip();
    double number = decimals.parse(text);
    if (Double.isNaN(number) && Missing.isNotFinite(text)) {
      return number;
    }
    if (!Double.isFinite(number)) {
      String fault = Double.isNaN(number) ? " is not a number" : " is too large";
      throw lines.error(column, name, Quoted.text(text) + fault);
    }
    return number;
  }

  /** Programs that know only numbers write 1.0 in a column that is declared {0,1}. */
  private int equalNumber(int column, Column attribute) {
    double number = decimals.parse(tokens.text());
    List<String> categories = attribute.categories().list();
    for (int index = 0; !Double.isNaN(number) && index < categories.size(); index++) {
      if (decimals.parse(categories.get(index)) == number) {
        return index;
      }
    }
    throw lines.error(
        column,
        attribute.name(),
        "the value %s is not among the declared %s"
            .formatted(Quoted.text(tokens.text()), Quoted.list(categories)));
  }

  /** Milliseconds since 1970, as in Weka, whose patterns are those of SimpleDateFormat. */
  @SuppressWarnings("JavaUtilDate")
  private double date(int column, Column attribute) {
    String text = tokens.text();
    ParsePosition position = new ParsePosition(0);
    Date date = dateFormat(column, attribute).parse(text, position);
    if (date == null || position.getIndex() < text.length()) {
      throw notADate(column, attribute, Quoted.text(text) + " does not fit");
    }
    return (double) date.getTime();
  }

  private SimpleDateFormat dateFormat(int column, Column attribute) {
    SimpleDateFormat format = dateFormats.get(datePatterns.get(column));
    if (format == null) {
      try {
        format = new SimpleDateFormat(datePatterns.get(column), Locale.US);
      } catch (IllegalArgumentException e) {
        throw notADate(column, attribute, "cannot use");
      }
      format.setLenient(false);
      format.setTimeZone(TimeZone.getTimeZone("UTC"));
      dateFormats.put(datePatterns.get(column), format);
    }
    return format;
  }

  private BadInputException notADate(int column, Column attribute, String fault) {
    String pattern = Quoted.text(datePatterns.get(column));
    return lines.error(column, attribute.name(), fault + " the date pattern " + pattern);
  }
}

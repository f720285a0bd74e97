package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.io.text.Missing;
import arknn.io.text.Notation;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** A cell's value as a name, a number or a vector, whichever of its forms it came in. */
final class Values {
  private Values() {}

  /** Whether a cell is missing in a column of any kind. */
  static boolean isGap(Object value) {
    return value == null
        || (value instanceof String text && (text.isBlank() || text.equals("?")))
        || (value instanceof Number number && Double.isNaN(number.doubleValue()));
  }

  /** Whether a cell is missing among numbers. Among words, NA may be North America. */
  static boolean isNoNumber(Object value) {
    return isGap(value)
        || (value instanceof String text
            && text.length() < 12
            && (Missing.isNoValue(text.strip()) || Missing.isNotFinite(text.strip())));
  }

  /** The name of a category, a class or a tag. A gap turns pandas' 2 into 2.0, which is still 2. */
  static String name(Object value) {
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return number == (long) number ? Long.toString((long) number) : value.toString();
    }
    return Words.plain(value.toString());
  }

  /** A number, a boolean, or the text of one; otherwise NaN. */
  static double number(Object value, Notation notation) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    if (!(value instanceof String text)) {
      return Double.NaN;
    }
    String plain = Words.plain(text);
    double number = notation.parse(plain);
    if (Double.isInfinite(number)) {
      throw new BadInputException(Quoted.text(plain) + " is too large");
    }
    int truth = Double.isNaN(number) && plain.length() <= 5 ? Words.truth(plain) : -1;
    return truth < 0 ? number : truth;
  }

  /** A list of numbers, or the text of one; otherwise null. */
  static double[] vector(Object value, Notation notation) {
    if (value instanceof double[] numbers) {
      return numbers;
    }
    boolean printed = value instanceof String text && text.startsWith("[");
    Collection<?> items =
        printed
            ? TagLists.printed((String) value)
            : value instanceof Collection<?> list ? list : null;
    if (items == null || items.isEmpty()) {
      return null;
    }
    double[] numbers = new double[items.size()];
    int count = 0;
    for (Object item : items) {
      boolean gap = printed ? isNoNumber(item) : item == null;
      numbers[count] = printed || item instanceof Number ? number(item, notation) : Double.NaN;
      if (Double.isNaN(numbers[count++]) && !gap && !(item instanceof Number)) {
        return null;
      }
    }
    return numbers;
  }

  /** The items of a list, or the value as the only one. */
  static Collection<?> items(Object value) {
    if (value instanceof double[] numbers) {
      return Arrays.stream(numbers).boxed().toList();
    }
    return value instanceof Collection<?> list ? list : List.of(value);
  }
}

package arknn.io.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists, arrays, sets and tuples as Python, NumPy, R and PostgreSQL print them in one cell. */
final class PrintedLists {
  // Round brackets may also be part of a name, as in "(other)".
  private static final Pattern LIST =
      Pattern.compile(
          "(?s)\\[(.*)]|\\{(.*)}|c?\\((|['\"].*|np\\..*|\\d++,[\\d,"
              + " ]*+)\\)|set\\(\\)|character\\(0\\)");
  private static final Pattern NUMPY_SCALAR =
      Pattern.compile("np\\.\\w++\\(('[^']*+'|\"[^\"]*+\"|\\d++)\\)");
  private static final Pattern ITEM =
      Pattern.compile("'((?:[^'\\\\]++|\\\\.)*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^,\\s][^,]*+)");
  private static final Pattern SPACED_IDS = Pattern.compile("[\\d\\s]++");

  private PrintedLists() {}

  /** The items without their quotes, or null if the cell is not a list. */
  static List<String> items(String cell) {
    Matcher list = LIST.matcher(cell);
    if (!list.matches()) {
      return null;
    }
    String inside = NUMPY_SCALAR.matcher(matchedGroup(list)).replaceAll("$1");
    if (SPACED_IDS.matcher(inside).matches()) {
      return List.of(inside.split("\\s+", -1));
    }
    List<String> items = new ArrayList<>();
    for (Matcher item = ITEM.matcher(inside); item.find(); ) {
      items.add(matchedGroup(item));
    }
    return items;
  }

  private static String matchedGroup(Matcher match) {
    for (int group = 1; group <= match.groupCount(); group++) {
      if (match.group(group) != null) {
        return match.group(group);
      }
    }
    return "";
  }
}

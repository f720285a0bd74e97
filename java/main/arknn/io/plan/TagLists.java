package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.io.text.Quoted;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Several items in one cell: joined, or printed as Python, NumPy, R and PostgreSQL print lists. */
final class TagLists {
  /** Stands for a joiner that each cell has to show for itself. */
  static final char UNKNOWN_JOINER = 0;

  // Round brackets may also be part of a name, as in "(other)".
  private static final Pattern LIST =
      Pattern.compile(
          "(?s)\\[(.*)]|\\{(.*)}|c?\\((|['\"].*|np\\..*|\\d++,[\\d,"
              + " ]*+)\\)|set\\(\\)|character\\(0\\)");
  private static final Pattern NUMPY_SCALAR =
      Pattern.compile("np\\.\\w++\\(('[^']*+'|\"[^\"]*+\"|[-+.e\\d]++)\\)");
  private static final Pattern ITEM =
      Pattern.compile("'((?:[^'\\\\]++|\\\\.)*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^,\\s][^,]*+)");
  private static final Pattern SPACED_NUMBERS = Pattern.compile("\\s*+[-.\\d][-+.e\\d\\s]*+");
  private static final Pattern KEY = Pattern.compile("(^|[{,]\\s*+)(['\"])[^'\"]*+\\2\\s*+:");

  private TagLists() {}

  /** The items of a printed list without their quotes, or null if the cell is not one. */
  static List<String> printed(String cell) {
    if (cell.isEmpty() || "])}".indexOf(cell.charAt(cell.length() - 1)) < 0) {
      return null;
    }
    Matcher list = LIST.matcher(cell);
    if (!list.matches()) {
      return null;
    }
    String inside = NUMPY_SCALAR.matcher(matchedGroup(list)).replaceAll("$1");
    if (SPACED_NUMBERS.matcher(inside).matches()) {
      return List.of(inside.strip().split("\\s+", -1));
    }
    List<String> items = new ArrayList<>();
    for (Matcher item = ITEM.matcher(inside); item.find(); ) {
      items.add(matchedGroup(item).strip());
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

  /** The tags in a cell such as {@code a|b} or {@code ['a', 'b']}. Some may be blank. */
  static List<String> tagsIn(String cell, char joiner) {
    List<String> items = printed(cell);
    if (items != null && (cell.startsWith("[[") || KEY.matcher(cell).find())) {
      throw nested(cell);
    }
    if (items != null) {
      return items;
    }
    char between =
        cell.indexOf('|') >= 0
            ? '|'
            : joiner == UNKNOWN_JOINER ? punctuation(List.of(cell)) : joiner;
    List<String> tags = new ArrayList<>(4);
    int start = 0;
    for (int end;
        between != UNKNOWN_JOINER && (end = cell.indexOf(between, start)) >= 0;
        start = end + 1) {
      tags.add(cell.substring(start, end));
    }
    tags.add(cell.substring(start));
    return tags;
  }

  static BadInputException nested(Object cell) {
    return new BadInputException(
        Quoted.text(cell.toString()) + " holds objects or lists, but tags must be a list of names");
  }

  /** What joins the tags in a column that has these distinct cells. */
  static char joiner(Collection<String> cells) {
    char punctuation = punctuation(cells);
    if (punctuation != UNKNOWN_JOINER) {
      return punctuation;
    }
    // A name may have spaces too. They join tags if most of the words come in several cells.
    Set<String> words = new HashSet<>();
    Set<String> shared = new HashSet<>();
    for (String cell : cells) {
      for (String word : cell.split(" +", -1)) {
        if (!words.add(word) || word.chars().allMatch(Character::isDigit)) {
          shared.add(word);
        }
      }
    }
    boolean spaced = cells.stream().anyMatch(cell -> cell.contains(" "));
    int share = combineOthers(cells) ? 4 : 2;
    return spaced && share * shared.size() > words.size() ? ' ' : UNKNOWN_JOINER;
  }

  /** Whether a cell of several words has two that are whole cells too, and so are names. */
  static boolean combineOthers(Collection<String> cells) {
    return cells.stream()
        .filter(cell -> cell.contains(" "))
        .map(cell -> List.of(cell.split(" +", -1)))
        .anyMatch(words -> words.stream().filter(cells::contains).count() > 1);
  }

  /** The first of bar, semicolon and comma that occurs: a name may hold the later ones. */
  static char punctuation(Collection<String> cells) {
    for (char joiner : "|;,".toCharArray()) {
      for (String cell : cells) {
        if (cell.indexOf(joiner) >= 0) {
          return joiner;
        }
      }
    }
    return UNKNOWN_JOINER;
  }
}

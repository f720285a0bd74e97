package arknn.io.csv;

import arknn.data.BadInputException;
import arknn.io.columns.Attribute;
import arknn.io.columns.Targets;
import arknn.io.text.Decimals;
import arknn.io.text.Limits;
import arknn.io.text.Quoted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The distinct values in a column that declares nothing, and what they say about it. CSV files and
 * data frames both ask here, so that the same table gives the same rows.
 */
public final class TextValues {
  private static final int FEWEST_IDS = 8;
  private static final Pattern DATE_OR_TIME =
      Pattern.compile(
          "(\\d{1,4}[-/]\\d\\d?[-/]\\d{1,4}|\\d{4}\\.\\d\\d?\\.\\d\\d?|\\d\\d?\\.\\d\\d?\\.\\d{4}|\\d\\d\\.\\d\\d\\.\\d\\d|\\d\\d?\\.\\d\\d?\\.\\d\\d(?="
              + " \\d)|\\d\\d?:\\d\\d)([T :].*|Z)?");
  private static final Pattern ID = Pattern.compile("(?=.*\\d)\\S++");
  // A version or an address, such as 1.2.0, is not one.
  private static final Pattern NUMBER_WITH_UNIT =
      Pattern.compile("(?!\\d++(\\.\\d++){2,}+$)[-+(\\p{Sc} ]*+[.,]?\\d[\\d.,' ]*+\\D{0,8}");

  private final List<String> values;
  private final long filled;

  /** The values are distinct and leave out the missing ones; {@code filled} counts their cells. */
  public TextValues(List<String> values, long filled) {
    this.values = values;
    this.filled = filled;
  }

  /** 1 for a word such as "yes", 0 for one such as "no", and -1 for any other. */
  public static int truth(String word) {
    return Attribute.truth(word);
  }

  /** Ids, free text and timestamps tell nothing of a row's neighbours. */
  public boolean isIdentifier() {
    return rarelyRepeats() || isDates();
  }

  static boolean isIdOrTime(String cell) {
    return ID.matcher(cell).matches() || DATE_OR_TIME.matcher(cell).matches();
  }

  boolean isDates() {
    return mostly(DATE_OR_TIME.asMatchPredicate());
  }

  /** Whether all are words for yes and no. An "F" or an "N" alone may mean something else. */
  boolean isYesOrNo() {
    return areTruths()
        && (values.size() > 1 || values.stream().allMatch(value -> value.length() > 1));
  }

  /** "N" beside "F" is normal and faulty, or near and far: they are not two ways to say no. */
  private boolean areTruths() {
    return values.stream().allMatch(value -> truth(value) >= 0)
        && !(has("n") && has("f"))
        && !(has("y") && has("t"));
  }

  private boolean has(String word) {
    return values.stream().anyMatch(word::equalsIgnoreCase);
  }

  /**
   * Whether the column is meant as numbers: yes and no are, and so are values such as "12 kg" and
   * numbers with a "-" in the gaps, which a reader then refuses instead of taking them for names.
   */
  public boolean isNumeric() {
    boolean varied = values.size() >= FEWEST_IDS || values.size() == filled;
    CsvNumbers numbers = new CsvNumbers(',');
    return isYesOrNo()
        || 2 * values.stream().filter(numbers::couldBeNumber).count() >= values.size()
        || (varied && !isDates() && mostly(NUMBER_WITH_UNIT.asMatchPredicate()));
  }

  private boolean rarelyRepeats() {
    boolean distinct = filled >= FEWEST_IDS && values.size() > 0.9 * (double) filled;
    return distinct || values.size() > Limits.CATEGORIES;
  }

  private boolean mostly(Predicate<String> test) {
    return 2 * values.stream().filter(test).count() > values.size();
  }

  /** The values in their order as categories: by number if all are numbers, else by text. */
  public List<String> sorted() {
    Decimals decimals = new Decimals('.');
    boolean numbers = values.stream().noneMatch(value -> Double.isNaN(decimals.parse(value)));
    Comparator<String> order =
        numbers ? Comparator.comparingDouble(decimals::parse) : Comparator.naturalOrder();
    return values.stream().sorted(order).toList();
  }

  /** What a column holds that was picked as the only one to predict. */
  public Targets.Kind targetKind(String source, String column, boolean hasEmptyCells) {
    if (values.isEmpty()) {
      throw new BadInputException(
          source + ": the column " + Quoted.text(column) + " has no values");
    }
    if (areTruths()) {
      return Targets.Kind.LABELS;
    }
    String fault = null;
    if (values.stream().anyMatch(value -> value.matches("-?\\d*+[.,]0*+[1-9]\\d*+"))) {
      fault = "holds fractions, and regression is not supported. If they are classes or tags";
    } else if (values.stream().anyMatch(value -> value.contains("|"))
        || mostly(value -> PrintedLists.items(value) != null)
        || sharePieces()) {
      return Targets.Kind.TAGS;
    } else if (hasEmptyCells) {
      fault = "has empty cells, which could mean an unknown class or no tags. To choose";
    }
    if (fault != null) {
      throw new BadInputException(
          "%s: the column %s %s, give the labels as class:%s or tags:%4$s"
              .formatted(source, Quoted.text(column), fault, column));
    }
    return Targets.Kind.CLASS;
  }

  /** A comma or semicolon joins tags if one of them is found in two values. */
  private boolean sharePieces() {
    Set<String> seen = new HashSet<>();
    char joiner = joiner();
    return !values.stream().flatMap(value -> tagsIn(value, joiner).stream()).allMatch(seen::add);
  }

  /** The character between tags: the first of bar, semicolon and comma that occurs. */
  public char joiner() {
    for (char joiner : "|;".toCharArray()) {
      if (values.stream().anyMatch(value -> value.indexOf(joiner) >= 0)) {
        return joiner;
      }
    }
    return ',';
  }

  /** All the tags in the values, in order. */
  public List<String> tags() {
    char joiner = joiner();
    List<String> tags =
        values.stream().flatMap(value -> tagsIn(value, joiner).stream()).distinct().toList();
    return new TextValues(tags, filled).sorted();
  }

  /** The tags in a cell such as {@code a|b} or, as pandas saves a list, {@code ['a', 'b']}. */
  public static List<String> tagsIn(String cell, char joiner) {
    List<String> items = PrintedLists.items(cell);
    List<String> tags = new ArrayList<>();
    for (String piece : items != null ? items : List.of(cell.split("\\" + joiner, -1))) {
      if (!piece.isBlank()) {
        tags.add(piece.strip());
      }
    }
    return tags;
  }
}

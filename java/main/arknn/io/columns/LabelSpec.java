package arknn.io.columns;

import arknn.data.BadInputException;
import arknn.io.text.Quoted;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Finds the columns that a user's SPEC, a list of names or a trained model asks for. */
public final class LabelSpec {
  static final String HOW_TO_GIVE =
      "Give them with --labels (labels= in Python, -l in MOA): N for the first N columns, -N for"
          + " the last N, names joined by commas, a MULAN .xml file, or class:NAME or class:last"
          + " for single-label data";

  private final String source;
  private final List<String> names;
  private Names index; // Built on demand: a count needs none.

  /** The source names the data in messages. */
  public LabelSpec(String source, List<String> columnNames) {
    this.source = source;
    this.names = columnNames;
  }

  /**
   * Reads a SPEC: N, -N, names joined by commas, a MULAN file, class:COLUMN or tags:COLUMN.
   * Programs can pass any names safely by ending each with a line feed.
   */
  public Targets parse(String spec) {
    if (spec.endsWith("\n")) {
      return named(List.of(spec.substring(0, spec.length() - 1).split("\n", -1)));
    }
    String bare = spec.strip();
    if (isCount(bare)) {
      return block(Integer.parseInt(bare), "the labels " + bare);
    }
    if (has(bare)) {
      return named(List.of(bare));
    }
    if (bare.startsWith("class:") || bare.startsWith("tags:")) {
      Targets.Kind kind = bare.startsWith("class:") ? Targets.Kind.CLASS : Targets.Kind.TAGS;
      return one(bare.substring(bare.indexOf(':') + 1).strip()).as(kind);
    }
    if (bare.toLowerCase(Locale.ROOT).endsWith(".xml")) {
      List<String> labels = MulanXml.labels(new File(bare));
      if (labels.isEmpty()) {
        throw new BadInputException(bare + ": this MULAN file names no <label>");
      }
      return named(labels).as(Targets.Kind.LABELS);
    }
    return named(split(bare));
  }

  /** Whether the text is a whole number, with or without a sign, that fits an int. */
  public static boolean isCount(String text) {
    int first = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    for (int i = first; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() > first && text.length() - first <= 9;
  }

  /** The first {@code count} columns or, if that is negative, the last. */
  public Targets block(int count, String origin) {
    int size = Math.abs(count);
    if (size == 0 || size >= names.size()) {
      throw error(
          "%s cannot be right for %d columns: there must be a label and a feature"
              .formatted(origin, names.size()));
    }
    int[] columns = new int[size];
    for (int i = 0; i < size; i++) {
      columns[i] = count > 0 ? i : names.size() - size + i;
    }
    return Targets.of(columns);
  }

  private Targets one(String name) {
    if (!has(name) && (name.equals("first") || name.equals("last"))) {
      return block(name.equals("first") ? 1 : -1, "the " + name + " column");
    }
    return named(List.of(name));
  }

  /** Splits at commas, except those inside a column's name. */
  private List<String> split(String spec) {
    String[] pieces = spec.split(",", 0);
    List<String> found = new ArrayList<>();
    for (int first = 0; first < pieces.length; first++) {
      String name = pieces[first];
      String joined = name;
      for (int last = first + 1; !has(name.strip()) && last < pieces.length; last++) {
        joined += "," + pieces[last];
        if (has(joined.strip())) {
          name = joined;
          first = last;
        }
      }
      found.add(name.strip());
      column(name.strip());
    }
    return found;
  }

  public Targets named(List<String> wanted) {
    int[] columns = new int[wanted.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = column(wanted.get(i));
    }
    Arrays.sort(columns);
    for (int i = 1; i < columns.length; i++) {
      if (columns[i] == columns[i - 1]) {
        throw error("the label " + Quoted.text(names.get(columns[i])) + " is given twice");
      }
    }
    if (columns.length == 0) {
      throw error("no label is named. " + HOW_TO_GIVE);
    }
    return Targets.of(columns);
  }

  public boolean has(String name) {
    return find(name) != Names.ABSENT;
  }

  /** The name as the column that has it spells it. */
  public String nameOf(String name) {
    return names.get(column(name));
  }

  private int find(String name) {
    index = index == null ? new Names(names) : index;
    return index.find(name);
  }

  private int column(String name) {
    if (!has(name)) {
      String found =
          names.stream().allMatch(String::isEmpty)
              ? "No header was found, so give the labels by position, as in -2 or class:last"
              : "They are " + Quoted.list(names);
      throw error("no column is named " + Quoted.text(name) + ". " + found);
    }
    if (find(name) == Names.AMBIGUOUS) {
      throw error("several columns are named " + Quoted.text(name));
    }
    return find(name);
  }

  /** The error for data that does not say where its labels are. */
  public BadInputException ask() {
    return error("cannot tell which columns are the labels. " + HOW_TO_GIVE);
  }

  private BadInputException error(String cause) {
    return new BadInputException(source + ": " + cause);
  }
}

package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.io.columns.LabelSpec;
import arknn.io.columns.MulanXml;
import arknn.io.columns.Targets;
import arknn.io.table.Cells;
import arknn.io.table.Column;
import arknn.io.table.Header;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Settles which columns of a table are to be predicted, and whether as labels, tags or a class. */
final class TargetFinder {
  /** One column's values are judged by this many rows, wherever batches end. */
  private static final int SAMPLE_ROWS = 1000;

  private final Plan plan;
  private final String spec;
  private final boolean labelled;
  private final IntFunction<Cells> ahead;

  // What the first header gave. Records that follow are matched with it by name.
  private List<String> names;
  private Targets.Kind kind;
  private boolean isGuess;

  /**
   * The SPEC may be null.
   *
   * @param ahead the rows that have not been encoded yet, by their position; null past the end
   */
  TargetFinder(Plan plan, String spec, boolean labelled, IntFunction<Cells> ahead) {
    this.plan = plan;
    this.spec = spec;
    this.labelled = labelled;
    this.ahead = ahead;
  }

  /** Gives a header its targets, unless its source has. */
  void settle(Header header) {
    boolean isFirst = kind == null;
    if (isFirst && header.isRecord && labelled && header.targets == null) {
      settleRecords(header);
    }
    if (header.targets == null) {
      header.targets = header.isRecord && kind != null ? byName(header) : find(header);
    }
    if (kind == null) {
      remember(header, header.targets);
    }
    if (header.targets.kind() == Targets.Kind.UNDECIDED) {
      header.targets =
          header.targets.as(kind == Targets.Kind.UNDECIDED ? Targets.Kind.CLASS : kind);
    }
    header.classIsAGuess = isGuess;
  }

  /** What the labels are, for records whose first ones have none. */
  Kind kind(boolean prefersClass) {
    boolean isClass = kind == Targets.Kind.CLASS || (prefersClass && names.size() == 1);
    return kind == Targets.Kind.TAGS ? Kind.TAGS : isClass ? Kind.CLASS : Kind.LABEL;
  }

  /** The first records may be unlabelled, and lack the labels' keys. */
  private void settleRecords(Header first) {
    BadInputException refusal = null;
    for (int row = 0; kind == null && row < SAMPLE_ROWS && ahead.apply(row) != null; row++) {
      Header header = ahead.apply(row).header;
      Targets targets;
      try {
        targets = find(header);
      } catch (BadInputException e) {
        refusal = refusal == null ? e : refusal;
        continue;
      }
      remember(header, targets);
    }
    if (kind == null) {
      throw refusal == null ? first.error("there are no rows") : refusal;
    }
  }

  private Targets byName(Header header) {
    List<String> keys = header.names();
    int[] columns =
        IntStream.range(0, keys.size()).filter(i -> names.contains(keys.get(i))).toArray();
    return columns.length == 0 ? Targets.NONE : new Targets(kind, columns);
  }

  private Targets find(Header header) {
    LabelSpec columns = new LabelSpec(header.source, header.names());
    if (spec != null) {
      return columns.parse(spec);
    }
    Targets known = plan.targetsAmong(columns);
    if (known.columns().length > 0 || !labelled) {
      return known;
    }
    Targets beside = MulanXml.beside(header.file, columns);
    if (beside == null) {
      throw plan.hasTask() ? noLabels(header) : columns.ask();
    }
    return beside;
  }

  private BadInputException noLabels(Header header) {
    Outputs outputs = plan.outputs;
    String wanted =
        outputs.kind == Kind.LABEL || outputs.column == null
            ? "one of the model's labels, " + Quoted.list(outputs.live())
            : "the model's %s, %s".formatted(outputs.kind, Quoted.text(outputs.column));
    return header.error(
        "no column has the name of %s. Say where they are with --labels (labels= in Python), or use predict to tag rows that have none"
            .formatted(wanted));
  }

  private void remember(Header header, Targets targets) {
    names = IntStream.of(targets.columns()).mapToObj(header.names()::get).toList();
    kind = targets.kind();
    if (!labelled) {
      return;
    }
    if (names.isEmpty()) {
      throw plan.hasTask() ? noLabels(header) : header.error("the data has no labels");
    }
    Outputs outputs = plan.outputs;
    if (kind == Targets.Kind.UNDECIDED && plan.hasTask()) {
      boolean isLabel =
          outputs.kind == Kind.LABEL
              && (outputs.size() == 1 || outputs.names.find(names.get(0)) >= 0);
      kind =
          plan.isSingleLabel()
              ? Targets.Kind.CLASS
              : isLabel ? Targets.Kind.LABELS : Targets.Kind.TAGS;
    }
    boolean needsJoiner = kind == Targets.Kind.TAGS && outputs.joiner == TagLists.UNKNOWN_JOINER;
    if (kind == Targets.Kind.UNDECIDED || needsJoiner) {
      judgeValues(header, targets.columns()[0]);
    }
    if (kind == Targets.Kind.LABELS && header.file != null && !header.isRecord) {
      refuseBlanksForZeros(header, targets.columns());
    }
  }

  private void judgeValues(Header first, int firstColumn) {
    Set<String> values = new LinkedHashSet<>();
    boolean blanks = false;
    for (int row = 0; row < SAMPLE_ROWS && ahead.apply(row) != null; row++) {
      Cells cells = ahead.apply(row);
      int column = cells.header.isRecord ? cells.header.names().indexOf(names.get(0)) : firstColumn;
      Object cell = column < 0 ? null : cells.get(column);
      if (cell instanceof Collection || cell instanceof double[]) {
        kind = Targets.Kind.TAGS;
        return;
      }
      if (cell instanceof Double index
          && cells.header.column(column).type() == Column.Type.NOMINAL) {
        cell = cells.header.column(column).categories().list().get(index.intValue());
      }
      blanks |= "".equals(cell);
      if (!Values.isGap(cell) && values.add(Values.name(cell)) && Values.name(cell).contains("|")) {
        break;
      }
    }
    char joiner = TagLists.joiner(values);
    if (kind == Targets.Kind.UNDECIDED) {
      kind = kindOf(first, values, joiner, blanks);
      isGuess = kind == Targets.Kind.CLASS;
    }
    if (kind == Targets.Kind.TAGS) {
      plan.outputs.joiner = joiner;
    }
  }

  private Targets.Kind kindOf(Header header, Set<String> values, char joiner, boolean blanks) {
    String column = names.get(0);
    if (values.isEmpty()) {
      throw header.error(
          ahead.apply(0) == null
              ? "there are no rows"
              : "the column " + Quoted.text(column) + " has no values");
    }
    if (areTruths(values)) {
      return Targets.Kind.LABELS;
    }
    String fault;
    if (values.stream().anyMatch(value -> value.matches("-?\\d*+[.,]0*+[1-9]\\d*+"))) {
      fault = "holds fractions, and regression is not supported. If they are classes or tags";
    } else if (joiner == '|'
        || 2 * values.stream().filter(value -> TagLists.printed(value) != null).count()
            > values.size()
        || (joiner == ' ' ? TagLists.combineOthers(values) : sharePieces(values, joiner))) {
      return Targets.Kind.TAGS;
    } else if (blanks) {
      fault = "has empty cells, which could mean an unknown class or no tags. To choose";
    } else {
      return Targets.Kind.CLASS;
    }
    throw header.error(
        "the column %s %s, give the labels as class:%s or tags:%3$s"
            .formatted(Quoted.text(column), fault, column));
  }

  /** "N" beside "F" is normal and faulty, or near and far: they are not two ways to say no. */
  private static boolean areTruths(Set<String> values) {
    List<String> lower = values.stream().map(value -> value.toLowerCase(Locale.ROOT)).toList();
    return lower.stream().allMatch(value -> Words.truth(value) >= 0)
        && !lower.containsAll(List.of("n", "f"))
        && !lower.containsAll(List.of("y", "t"));
  }

  /** A comma or semicolon joins tags if one of them is found in two values. */
  private static boolean sharePieces(Set<String> values, char joiner) {
    Set<String> seen = new HashSet<>();
    return !values.stream()
        .flatMap(value -> TagLists.tagsIn(value, joiner).stream())
        .map(String::strip)
        .allMatch(seen::add);
  }

  /** People leave a cell blank for "no", but programs do so for "unknown". */
  private void refuseBlanksForZeros(Header header, int[] columns) {
    boolean blanks = false;
    boolean ones = false;
    for (int row = 0; row < SAMPLE_ROWS && ahead.apply(row) != null; row++) {
      for (int column : columns) {
        Object cell = ahead.apply(row).get(column);
        double value = Values.number(cell, header.notation);
        if (value == 0) {
          return;
        }
        blanks |= "".equals(cell);
        ones |= value == 1;
      }
    }
    if (blanks && ones) {
      throw header.error(
          "the labels have empty cells but no 0: write 0 for an absent label, or ? for an unknown");
    }
  }
}

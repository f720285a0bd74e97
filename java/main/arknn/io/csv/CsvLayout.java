package arknn.io.csv;

import arknn.io.columns.Attribute;
import arknn.io.columns.LabelSpec;
import arknn.io.text.Decimals;
import arknn.io.text.Input;
import arknn.io.text.Lines;
import arknn.io.text.Missing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the table lies in a CSV file: its separator, the titles above it and its header. This needs
 * only the lines up to the first row or two, so a live pipe is not kept waiting.
 */
final class CsvLayout {
  /** In order of trust: a comma may be a decimal mark, and a bar may join tags. */
  private static final String SEPARATORS = "\t;,| ";

  private static final int LINES_SEARCHED = 100;
  private static final int VOTES_WANTED = 5;

  final char separator;
  final CsvNumbers numbers;

  /** The header's names; empty ones if there is no header. */
  final List<String> names = new ArrayList<>();

  final boolean hasHeader;

  /** The unnamed columns on the left are a margin, or the row names that pandas and R write. */
  final int firstCell;

  private final Input input;
  private int cellCount;
  private long lastLineAbove;

  CsvLayout(Input input, String labelSpec) {
    this.input = input;
    separator = findSeparator();
    numbers = new CsvNumbers(separator);
    CsvRecords records = new CsvRecords(new Lines(input), separator);
    int widestTitle = skipTitles(records);
    List<String> top = cells(records);
    long topLine = records.lines.number;
    hasHeader = isHeader(top, records, labelSpec);
    if (!hasHeader && widestTitle > 1) {
      // The title was a header too short for the rows, as when commas are decimal marks too.
      throw records.lines.errorAt(
          topLine, top.size() + " values found, but " + widestTitle + " names in the header");
    }
    lastLineAbove = hasHeader ? topLine : lastLineAbove;
    // NumPy writes its header as a comment.
    top.set(0, top.get(0).replaceFirst("^# +", ""));
    firstCell =
        hasHeader ? (int) top.stream().takeWhile(name -> name.matches("|Unnamed: 0")).count() : 0;
    cellCount = top.size();
    while (cellCount > 1
        && top.get(cellCount - 1).isEmpty()
        && (hasHeader || endsAllRows(cellCount - 1))) {
      cellCount--;
    }
    for (int cell = firstCell; cell < cellCount; cell++) {
      names.add(hasHeader ? top.get(cell) : "");
    }
    // If the table was misjudged, a row that does not fit says so better than missing labels do.
    CsvRecords rows = rows();
    int checked = 0;
    while (!input.isPipe() && checked < VOTES_WANTED && nextRow(rows)) {
      checked++;
    }
  }

  /**
   * A line votes for the first separator that splits it like the line before, with a number among
   * the cells. A few votes outweigh the titles; a pipe is not kept waiting for more than one.
   */
  private char findSeparator() {
    CsvRecords records = new CsvRecords(new Lines(input), ',');
    int[] before = new int[SEPARATORS.length()];

    Map<List<Integer>, Integer> votes = new HashMap<>();
    int most = 0;
    int enough = input.isPipe() ? 1 : VOTES_WANTED;
    char best = ',';
    cellCount = 1;
    Lines lines = records.lines;
    while (most < enough && lines.number < LINES_SEARCHED && lines.next()) {
      boolean voted = false;
      for (int s = 0; s < before.length && lines.skipBlanks(lines.start) < lines.end; s++) {
        char candidate = SEPARATORS.charAt(s);
        records.trySeparator(candidate);
        int count = records.count;
        boolean alike = count > 1 && before[s] > 1 && Math.abs(count - before[s]) <= 1;
        before[s] = count;
        int tally = 0;
        if (!voted && alike && looksLikeRow(records, candidate)) {
          voted = true;
          tally = votes.merge(List.of(s, count), 1, Integer::sum);
        }
        // In a table with no numbers, the separator is the one that makes the most cells.
        if (tally > 0 ? tally >= most : most == 0 && candidate != ' ' && count > cellCount) {
          most = tally;
          best = candidate;
          cellCount = count;
        }
      }
    }
    return best;
  }

  /** A title such as "May 5, 2024" has a number too, but few cells. */
  private static boolean looksLikeRow(CsvRecords records, char separator) {
    long found = cells(records).stream().filter(new CsvNumbers(separator)::couldBeNumber).count();
    boolean telling = separator != ' ' && (separator != ',' || records.count > 2);
    return found > 0 && (telling || found == records.usedCount());
  }

  /** Moves to the table's first record. Returns the most cells that a title had. */
  private int skipTitles(CsvRecords records) {
    int widest = 0;
    while (records.next()) {
      List<String> cells = cells(records);
      int filled = (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
      boolean comment = records.startsWithHash() && records.count != cellCount;
      boolean small = 2 * filled <= cellCount || records.count < cellCount - 1;
      if (!comment && !(small && cells.stream().anyMatch(this::isText))) {
        return widest;
      }
      widest = comment ? widest : Math.max(widest, filled);
      lastLineAbove = records.lines.number;
    }
    throw input.error(records.lines.number == 0 ? "the file is empty" : "no table was found");
  }

  private boolean isHeader(List<String> top, CsvRecords records, String labelSpec) {
    boolean hasText = top.stream().anyMatch(this::isText);
    if (countsUp(top, hasText ? 3 : 4)) {
      return true;
    }
    if (!hasText) {
      return false;
    }
    if (labelSpec != null && new LabelSpec(input.name, top).isNamedIn(labelSpec)) {
      return true;
    }
    List<String> below = records.next() ? cells(records) : List.of();
    boolean likeData = top.stream().anyMatch(numbers::couldBeNumber);
    for (int cell = 0; cell < Math.min(top.size(), below.size()); cell++) {
      String name = top.get(cell);
      String value = below.get(cell);
      boolean overBoolean = Attribute.truth(name) < 0 && Attribute.truth(value) >= 0;
      if (isText(name) && (numbers.couldBeNumber(value) || overBoolean)) {
        return true;
      }
      likeData |= isText(name) && name.equals(value);
    }
    return !likeData;
  }

  /** Whether the numbers rise in equal steps, as years do and the default names of pandas. */
  private static boolean countsUp(List<String> cells, int fewest) {
    Decimals decimals = new Decimals('.');
    double[] values =
        cells.stream().mapToDouble(decimals::parse).filter(Double::isFinite).toArray();
    for (int i = 1; i < values.length; i++) {
      if (values[i] < values[i - 1] + 1 || values[i] - values[i - 1] != values[1] - values[0]) {
        return false;
      }
    }
    return values.length >= fewest;
  }

  /**
   * Whether, in a table with no header, this cell is only there because rows end in a separator.
   */
  private boolean endsAllRows(int cell) {
    for (CsvRecords records = rows(); records.lines.number < LINES_SEARCHED && records.next(); ) {
      if (records.usedCount() > cell) {
        return false;
      }
    }
    return true;
  }

  private boolean isText(String cell) {
    return !Missing.isNoValue(cell) && !Missing.isNotFinite(cell) && !numbers.couldBeNumber(cell);
  }

  private static List<String> cells(CsvRecords records) {
    List<String> cells = new ArrayList<>();
    for (int cell = 0; cell < records.count; cell++) {
      cells.add(records.text(cell));
    }
    return cells;
  }

  /** The records below the header, in a new pass over the input. */
  CsvRecords rows() {
    return rows(new Lines(input));
  }

  CsvRecords rows(Lines fromStart) {
    for (long line = 0; line < lastLineAbove; line++) {
      fromStart.next();
    }
    return new CsvRecords(fromStart, separator);
  }

  /** Moves to the next row, which must be as wide as the table. */
  boolean nextRow(CsvRecords records) {
    while (records.next()) {
      if (records.count >= cellCount && records.usedCount() <= cellCount) {
        return true;
      }
      if (!records.startsWithHash() || records.count > cellCount / 2) {
        throw records.lines.wrongCount(records.count, cellCount);
      }
    }
    return false;
  }
}

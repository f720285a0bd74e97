package arknn.io.csv;

import arknn.data.Schema;
import arknn.io.columns.Attribute;
import arknn.io.columns.LabelSpec;
import arknn.io.columns.NameMatch;
import arknn.io.text.Decimals;
import arknn.io.text.Input;
import arknn.io.text.Lines;
import arknn.io.text.Missing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the table lies in a CSV file: its separator, the titles above it and its header. This needs
 * only the lines up to the first row or two, so a live pipe is not kept waiting.
 */
final class CsvLayout {
  private static final int ROWS_CHECKED = 5;
  private static final int ROWS_COMPARED = 20;

  final char separator;
  final CsvNumbers numbers;

  /** The header's names; empty ones if there is no header. */
  final List<String> names = new ArrayList<>();

  final boolean hasHeader;

  /** The unnamed columns on the left are a margin, or the row names that pandas and R write. */
  final int firstCell;

  private final Input input;
  private final int cellCount;
  private long lastLineAbove;

  /** The header's line, if no row could look like it. Joined files and logs have it many times. */
  private byte[] repeatedHeader;

  /** The SPEC and the trained model may each be null. */
  CsvLayout(Input input, String labelSpec, Schema model) {
    this.input = input;
    CsvGrid known = model == null ? null : CsvGrid.ofHeader(input, NameMatch.featureNames(model));
    CsvGrid grid = known == null ? CsvGrid.find(input) : known;
    separator = grid.separator();
    numbers = new CsvNumbers(separator);
    CsvRecords records = new CsvRecords(new Lines(input), separator);
    int widestTitle = skipTitles(records, known == null ? grid.width() : 0);
    List<String> top = new ArrayList<>(records.texts());
    long topLine = records.lines.number;
    byte[] topBytes =
        Arrays.copyOfRange(records.lines.bytes, records.lines.start, records.lines.end);
    boolean mayWait = model == null || !input.isPipe();
    hasHeader = known != null || isHeader(top, records, labelSpec, mayWait);
    if (!hasHeader && widestTitle > 1) {
      // The title was a header too short for the rows, as when commas are decimal marks too.
      throw records.lines.errorAt(
          topLine, top.size() + " values found, but " + widestTitle + " names in the header");
    }
    lastLineAbove = hasHeader ? topLine : lastLineAbove;
    if (hasHeader) {
      CsvRecords first = rows();
      List<String> below = first.next() ? first.texts() : List.of();
      if (separator != ',' && below.size() == top.size() + 1 && first.usedCount() == below.size()) {
        requireRowName(first);
        top.add(0, "");
      }
      repeatedHeader = namesValues(top, below) ? topBytes : null;
    }
    // NumPy writes its header as a comment.
    top.set(0, top.get(0).replaceFirst("^# +", ""));
    firstCell =
        hasHeader ? (int) top.stream().takeWhile(name -> name.matches("|Unnamed: 0")).count() : 0;
    cellCount = widthOf(top);
    for (int cell = firstCell; cell < cellCount; cell++) {
      names.add(hasHeader ? top.get(cell) : "");
    }
    if (!input.isPipe()) {
      checkFirstRows();
    }
  }

  /** R's write.table has no cell in the header for the row names, which it quotes by default. */
  private static void requireRowName(CsvRecords row) {
    if (row.lines.bytes[row.lines.start] != '"') {
      throw row.lines.error(
          "%d values found, %d expected. If the rows begin with row names, begin the header with \"\""
                  .formatted(row.count, row.count - 1)
              + " and a separator");
    }
  }

  /** Leaves out the empty cells that a separator at the end of each line makes. */
  private int widthOf(List<String> top) {
    int width = top.size();
    while (width > 1 && top.get(width - 1).isEmpty() && (hasHeader || endsAllRows(width - 1))) {
      width--;
    }
    return width;
  }

  /** If the table was misjudged, a row that does not fit says so better than missing labels do. */
  private void checkFirstRows() {
    CsvRecords rows = rows();
    int checked = 0;
    while (checked < ROWS_CHECKED && nextRow(rows)) {
      checked++;
    }
  }

  /**
   * Moves to the table's first record. Returns the most cells that a title had. With a width of 0,
   * only comments are skipped.
   */
  private int skipTitles(CsvRecords records, int width) {
    int widest = 0;
    while (records.next()) {
      List<String> cells = records.texts();
      int filled = (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
      boolean comment = records.startsWithHash() && records.count != width;
      boolean small = 2 * filled <= width || records.count < width - 1;
      if (!comment && !(small && cells.stream().anyMatch(this::isText))) {
        return widest;
      }
      widest = comment ? widest : Math.max(widest, filled);
      lastLineAbove = records.lines.number;
    }
    throw input.error(records.lines.number == 0 ? "the file is empty" : "no table was found");
  }

  private boolean isHeader(
      List<String> top, CsvRecords records, String labelSpec, boolean mayWait) {
    boolean hasText = top.stream().anyMatch(this::isText);
    if (countsUp(top, hasText ? 3 : 4) || isTwoFramesJoined(top)) {
      return true;
    }
    if (!hasText) {
      return false;
    }
    if (labelSpec != null && new LabelSpec(input.name, top).isNamedIn(labelSpec)) {
      return true;
    }
    List<String> below = records.next() ? records.texts() : List.of();
    if (namesValues(top, below)) {
      return true;
    }
    return top.stream().noneMatch(numbers::couldBeNumber)
        && recurring(top, below).findAny().isEmpty()
        && !(mayWait && mostlyRecurs(top, records));
  }

  /** Whether a word stands over a number, or over a yes or no. */
  private boolean namesValues(List<String> top, List<String> below) {
    for (int cell = 0; cell < Math.min(top.size(), below.size()); cell++) {
      String name = top.get(cell);
      String value = below.get(cell);
      boolean overBoolean = Attribute.truth(name) < 0 && Attribute.truth(value) >= 0;
      if (isText(name) && (numbers.couldBeNumber(value) || overBoolean)) {
        return true;
      }
    }
    return false;
  }

  /** In a table of words, categories come again further down their columns, and names do not. */
  private boolean mostlyRecurs(List<String> top, CsvRecords records) {
    BitSet columns = new BitSet();
    for (int row = 0; row < ROWS_COMPARED && records.next(); row++) {
      recurring(top, records.texts()).forEach(columns::set);
    }
    return 2 * columns.cardinality() > top.size();
  }

  private IntStream recurring(List<String> top, List<String> row) {
    return IntStream.range(0, Math.min(top.size(), row.size()))
        .filter(cell -> top.get(cell).equals(row.get(cell)) && isText(top.get(cell)));
  }

  /** Whether these are the default names of two pandas frames side by side: 0,1,2,3,0,1. */
  private static boolean isTwoFramesJoined(List<String> cells) {
    List<String> named = cells.subList(cells.get(0).isEmpty() ? 1 : 0, cells.size());
    int second = named.lastIndexOf("0");
    return Math.max(second, named.size() - second) >= 4
        && second > 0
        && named.subList(0, second).equals(NameMatch.numbered("", 0, second))
        && named
            .subList(second, named.size())
            .equals(NameMatch.numbered("", 0, named.size() - second));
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
    for (CsvRecords records = rows();
        records.lines.number < CsvGrid.LINES_SEARCHED && records.next(); ) {
      if (records.usedCount() > cell) {
        return false;
      }
    }
    return true;
  }

  private boolean isText(String cell) {
    return !Missing.isNoValue(cell) && !Missing.isNotFinite(cell) && !numbers.couldBeNumber(cell);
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
      if (repeatedHeader != null && records.isLine(repeatedHeader)) {
        continue;
      }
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

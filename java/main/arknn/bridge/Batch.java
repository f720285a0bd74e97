package arknn.bridge;

import arknn.io.columns.Targets;
import arknn.io.json.Json;
import arknn.io.table.Cells;
import arknn.io.table.Column;
import arknn.io.table.Header;
import arknn.io.table.Numbered;
import arknn.io.table.Records;
import arknn.io.text.Words;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Some rows of a table in Python. Its columns are added from left to right, in parts. Numbers stay
 * in NumPy's memory, as doubles in C order, and all else crosses as JSON.
 */
public class Batch {
  /** Adds a row's cells of some adjacent columns. */
  private interface Part {
    void addTo(Cells cells, int row);
  }

  final Header header;
  final int rows;

  private final long firstRow;
  private final List<Part> parts = new ArrayList<>();
  private final Cells cells = new Cells();
  private int width;

  /** Messages count the rows from {@code firstRow}. */
  public Batch(Header header, int rows, long firstRow) {
    this.header = header;
    this.rows = rows;
    this.firstRow = firstRow;
  }

  /**
   * A header for batches.
   *
   * @param unnamed how many columns of numbers with no names come first
   * @param json the other columns, each as its name, its {@link Column.Type} and its categories
   * @param firstTarget where the labels begin
   * @param targetKind a {@link Targets.Kind}, or null if the labels are among the columns
   */
  public static Header header(
      String source, int unnamed, String json, int firstTarget, String targetKind) {
    List<Column> columns = new ArrayList<>();
    for (Object declared : (List<?>) Json.parse(json)) {
      List<?> facts = (List<?>) declared;
      List<?> categories = (List<?>) facts.get(2);
      columns.add(
          new Column(
              (String) facts.get(0),
              Column.Type.valueOf((String) facts.get(1)),
              categories == null
                  ? null
                  : Words.of(
                      categories.stream().map(name -> Words.plain((String) name)).toList())));
    }
    Header header = new Header(source, new Numbered(Numbered.FEATURE, 0, unnamed), columns);
    if (targetKind != null) {
      header.setTargetsFrom(firstTarget, Targets.Kind.valueOf(targetKind));
    }
    return header;
  }

  /**
   * Rows that are dicts.
   *
   * @param labelsJson each row's labels; null if they are among its fields
   */
  @SuppressWarnings("unchecked") // The keys of JSON are strings.
  public static Batch ofRecords(Records records, String json, String labelsJson, long firstRow) {
    List<Map<String, ?>> dicts = (List<Map<String, ?>>) Json.parse(json);
    List<?> labels = labelsJson == null ? null : (List<?>) Json.parse(labelsJson);
    return new Batch(null, dicts.size(), firstRow) {
      @Override
      Cells cellsOf(int row) {
        Cells record =
            labels == null
                ? records.whole(dicts.get(row), 0)
                : records.of(dicts.get(row), labels.get(row));
        record.row = firstRow + row;
        return record;
      }
    };
  }

  /** What {@link #ofRecords} needs, for all batches of one source. */
  public static Records records(String source) {
    return new Records(source, Cells.ROWS);
  }

  /** Adds columns of numbers. */
  public void addNumbers(int count, ByteBuffer buffer) {
    int first = claim(count);
    DoubleBuffer values = buffer.asDoubleBuffer();
    parts.add((out, row) -> out.addAll(first, values, row * count, count));
  }

  /** Adds columns of numbers as compressed sparse rows, whose indices ascend within each row. */
  public void addSparse(int count, ByteBuffer rowStarts, ByteBuffer columns, ByteBuffer buffer) {
    int first = claim(count);
    LongBuffer starts = rowStarts.asLongBuffer();
    LongBuffer indices = columns.asLongBuffer();
    DoubleBuffer values = buffer.asDoubleBuffer();
    parts.add(
        (out, row) -> {
          for (int p = (int) starts.get(row), end = (int) starts.get(row + 1); p < end; p++) {
            out.add(first + (int) indices.get(p), values.get(p));
          }
        });
  }

  /** Adds one column that has a vector of this length in each row. */
  public void addVectors(int length, ByteBuffer buffer) {
    int column = claim(1);
    DoubleBuffer values = buffer.asDoubleBuffer();
    parts.add(
        (out, row) -> {
          double[] vector = new double[length];
          values.get(row * length, vector);
          out.add(column, vector);
        });
  }

  /** Adds one column, as a JSON list of its cells. */
  public void addValues(String json) {
    int column = claim(1);
    List<?> values = (List<?>) Json.parse(json);
    parts.add((out, row) -> out.add(column, values.get(row)));
  }

  /** Adds the rows' weights, which are no column. */
  public void addWeights(ByteBuffer buffer) {
    DoubleBuffer weights = buffer.asDoubleBuffer();
    parts.add((out, row) -> out.weight = weights.get(row));
  }

  private int claim(int columns) {
    width += columns;
    return width - columns;
  }

  /** A row, which is valid until the next call; null if it is not one of the table's. */
  Cells cellsOf(int row) {
    cells.start(header, Cells.ROWS, firstRow + row);
    return cells;
  }

  final Cells row(int row) {
    Cells found = cellsOf(row);
    for (int part = 0; part < parts.size(); part++) {
      parts.get(part).addTo(found, row);
    }
    return found;
  }
}

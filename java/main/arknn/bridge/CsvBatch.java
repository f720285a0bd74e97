package arknn.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import arknn.io.table.Cells;
import arknn.io.table.Header;
import arknn.io.text.Decimals;
import arknn.io.text.Missing;
import arknn.io.text.Notation;
import arknn.io.text.Words;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * Rows of a CSV file that Arrow has split into cells, all in one array, a column after another.
 * Numbers are parsed here, so that a file's decimal mark and its errors are handled in one place.
 */
public final class CsvBatch extends Batch implements Cells.Places {
  private static final int ROWS_SAMPLED = 1000;
  private static final int NUMBERS_SAMPLED = 300;

  /** What all batches of a file share. */
  public static final class Layout {
    private final Header header;
    private final int[] kept;
    private final char usualMark;
    private final boolean keepsEmptyRows;
    private final Cells cells = new Cells();
    private boolean sampled;

    /**
     * Describes a file.
     *
     * @param kept the file's columns, from 0, that are the header's
     * @param keepsEmptyRows whether a row with no values counts, as when answers must line up
     * @param file null for a pipe
     */
    public Layout(
        Header header, int[] kept, String separator, boolean keepsEmptyRows, String file) {
      this.header = header;
      this.kept = kept;
      // Spreadsheets separate with semicolons where the comma is the decimal mark.
      this.usualMark = separator.equals(";") ? ',' : '.';
      this.keepsEmptyRows = keepsEmptyRows;
      header.file = file == null ? null : Path.of(file);
    }
  }

  private final Layout layout;
  private final LongUnaryOperator lineOf;
  private final int[] offsets;
  private final byte[] bytes;

  /** Copies an Arrow array of strings. {@code lineOf} finds a row's line in the file. */
  public CsvBatch(
      Layout layout, int rows, ByteBuffer starts, ByteBuffer text, LongUnaryOperator lineOf) {
    super(layout.header, rows, 0);
    this.layout = layout;
    this.lineOf = lineOf;
    offsets = new int[rows * layout.kept.length + 1];
    starts.asIntBuffer().get(offsets);
    bytes = new byte[offsets[offsets.length - 1] + 1];
    text.get(bytes, 0, bytes.length - 1);
    if (!layout.sampled && rows > 0) {
      layout.sampled = true;
      header.notation = Notation.of(cellsWithMarks(), layout.usualMark);
    }
  }

  private List<String> cellsWithMarks() {
    List<String> sample = new ArrayList<>();
    for (int row = 0;
        row < Math.min(rows, ROWS_SAMPLED) && sample.size() < NUMBERS_SAMPLED;
        row++) {
      for (int cell = row;
          cell < offsets.length - 1 && sample.size() < NUMBERS_SAMPLED;
          cell += rows) {
        String text = offsets[cell + 1] - offsets[cell] < 30 ? text(cell).strip() : "";
        if (text.indexOf('.') >= 0 || text.indexOf(',') >= 0) {
          sample.add(text);
        }
      }
    }
    return sample;
  }

  private String text(int cell) {
    return new String(bytes, offsets[cell], offsets[cell + 1] - offsets[cell], UTF_8);
  }

  @Override
  Cells cellsOf(int row) {
    Cells cells = layout.cells;
    cells.start(header, this, row);
    Decimals decimals = header.notation.decimals;
    boolean[] wantsNumber = header.wantsNumber;
    int blanks = 0;
    for (int column = 0, cell = row; column < wantsNumber.length; column++, cell += rows) {
      if (wantsNumber[column]) {
        // The next row's cell follows at once, so it is hidden while this one is scanned.
        int end = offsets[cell + 1];
        byte following = bytes[end];
        bytes[end] = '\n';
        double number = decimals.scan(bytes, offsets[cell]);
        bytes[end] = following;
        if (decimals.end == end && Double.isFinite(number)) {
          cells.add(column, number);
          continue;
        }
      }
      String text = text(cell).strip();
      blanks += text.isEmpty() ? 1 : 0;
      // An empty cell is kept apart from an unknown one, since it may mean no tags.
      cells.add(
          column, text.isEmpty() || text.length() > 4 || !Missing.isNoValue(text) ? text : "?");
    }
    boolean empty = blanks == wantsNumber.length && !layout.keepsEmptyRows;
    return empty || repeatsHeader(cells) ? null : cells;
  }

  /** Files that were joined, and logs, have their header many times. */
  private boolean repeatsHeader(Cells cells) {
    for (int column = cells.size - 1; column >= 0; column--) {
      if (!(cells.objects[column] instanceof String text)
          || !Words.plain(text.replace("\ufeff", "")).equals(header.column(column).name())) {
        return false;
      }
    }
    return !header.isHeaderless;
  }

  @Override
  public String of(long row) {
    return "line " + lineOf.applyAsLong(row);
  }

  @Override
  public int numberOf(int column) {
    return layout.kept[column] + 1;
  }
}

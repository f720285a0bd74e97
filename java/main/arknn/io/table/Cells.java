package arknn.io.table;

import arknn.data.BadInputException;
import arknn.io.text.Quoted;
import java.nio.DoubleBuffer;
import java.util.Arrays;

/**
 * One row of a table, in ascending order of column. A cell is a number, NaN if it is missing, or an
 * object as JSON has them: a string, a whole number, a boolean, a list or a map. A list of numbers
 * may also be a {@code double[]}.
 */
public final class Cells {
  /** Says where a row is, for a message. It is asked only when something is wrong. */
  public interface Places {
    /** Such as "line 7"; empty for a row that comes alone. */
    String of(long row);

    /** A column's number in messages, or 0 if it goes by its name alone. */
    default int numberOf(int column) {
      return 0;
    }
  }

  /** For a file whose rows go by their lines. */
  public static final Places LINES =
      new Places() {
        @Override
        public String of(long row) {
          return "line " + row;
        }

        @Override
        public int numberOf(int column) {
          return column + 1;
        }
      };

  public static final Places ROWS = row -> "row " + row;

  public Header header;
  public Places places;
  public long row;
  public double weight;
  public int size;
  public boolean hasObjects;
  public int[] columns = new int[16];
  public double[] numbers = new double[16];
  public Object[] objects = new Object[16];

  /** Begins a row; {@code row} is whatever number {@code places} needs to find it. */
  public void start(Header header, Places places, long row) {
    if (hasObjects) {
      Arrays.fill(objects, 0, size, null);
    }
    hasObjects = false;
    this.header = header;
    this.places = places;
    this.row = row;
    weight = 1;
    size = 0;
  }

  public void add(int column, double number) {
    if (size == columns.length) {
      resize(2 * size + 1);
    }
    columns[size] = column;
    numbers[size++] = number;
  }

  /** Null is missing. */
  public void add(int column, Object value) {
    add(column, value instanceof Double number ? number.doubleValue() : Double.NaN);
    if (value != null && !(value instanceof Double)) {
      objects[size - 1] = value;
      hasObjects = true;
    }
  }

  /**
   * Adds so many numbers of a buffer, from its index {@code from}, as the columns from {@code
   * first}.
   */
  public void addAll(int first, DoubleBuffer buffer, int from, int count) {
    if (size + count > columns.length) {
      resize(2 * (size + count));
    }
    buffer.get(from, numbers, size, count);
    for (int i = 0; i < count; i++) {
      columns[size + i] = first + i;
    }
    size += count;
  }

  /** The cell of a column as an object, or null if it is missing or left out. */
  public Object get(int column) {
    int at = Arrays.binarySearch(columns, 0, size, column);
    if (at < 0 || objects[at] != null) {
      return at < 0 ? null : objects[at];
    }
    return Double.isNaN(numbers[at]) ? null : numbers[at];
  }

  /** Puts the cells in the order of their columns. Returns a column that occurs twice, or -1. */
  public int sort() {
    Cells before = copy();
    long[] order = new long[size];
    Arrays.setAll(order, p -> (long) before.columns[p] << Integer.SIZE | p);
    Arrays.sort(order);
    for (int p = 0; p < size; p++) {
      columns[p] = before.columns[(int) order[p]];
      numbers[p] = before.numbers[(int) order[p]];
      objects[p] = before.objects[(int) order[p]];
      if (p > 0 && columns[p] == columns[p - 1]) {
        return columns[p];
      }
    }
    return -1;
  }

  public Cells copy() {
    Cells copy = new Cells();
    copy.start(header, places, row);
    copy.weight = weight;
    copy.size = size;
    copy.hasObjects = hasObjects;
    copy.columns = columns;
    copy.numbers = numbers;
    copy.objects = objects;
    copy.resize(size);
    return copy;
  }

  private void resize(int room) {
    columns = Arrays.copyOf(columns, room);
    numbers = Arrays.copyOf(numbers, room);
    objects = Arrays.copyOf(objects, room);
  }

  /** An error in a column, or in the whole row if that is -1. */
  public BadInputException error(int column, String cause) {
    String row = places.of(this.row);
    String place = header.source + (row.isEmpty() ? "" : ", " + row);
    if (column >= 0) {
      String name = Quoted.text(header.column(column).name());
      int number = header.isRecord ? 0 : places.numberOf(column);
      place +=
          (header.isRecord ? ", field " : ", column ")
              + (number > 0 ? number + " (" + name + ")" : name);
    }
    return new BadInputException(place + ": " + cause);
  }
}

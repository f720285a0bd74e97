package arknn.io.table;

import arknn.data.BadInputException;
import arknn.io.text.Quoted;
import java.util.Arrays;

/**
 * One row of a table, in ascending order of column. A cell is a number, NaN if it is missing, or an
 * object as JSON has them: a string, a whole number, a boolean, a list or a map. A list of numbers
 * may also be a {@code double[]}.
 */
public final class Cells {
  /** Says where a cell is, for a message. It is asked only when something is wrong. */
  public interface Places {
    /** Such as "data.csv, line 7, column 2 ('age')". The column is -1 for the whole row. */
    String of(long row, int column, String quotedName);
  }

  public Header header;
  public Places places;
  public long row;
  public double weight;
  public int size;
  public int[] columns = new int[16];
  public double[] numbers = new double[16];
  public Object[] objects = new Object[16];

  /** Begins a row; {@code row} is whatever number {@code places} needs to find it. */
  public void start(Header header, Places places, long row) {
    Arrays.fill(objects, 0, size, null);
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
    objects[size - 1] = value instanceof Double ? null : value;
  }

  /** The cell of a column as an object, or null if it is missing or left out. */
  public Object get(int column) {
    int at = Arrays.binarySearch(columns, 0, size, column);
    if (at < 0 || objects[at] != null) {
      return at < 0 ? null : objects[at];
    }
    return Double.isNaN(numbers[at]) ? null : numbers[at];
  }

  public Cells copy() {
    Cells copy = new Cells();
    copy.start(header, places, row);
    copy.weight = weight;
    copy.size = size;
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
    String name = column < 0 ? "" : Quoted.text(header.column(column).name());
    return new BadInputException(places.of(row, column, name) + ": " + cause);
  }
}

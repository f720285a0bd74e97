package arknn.search.sliding;

import arknn.search.Nearest;
import arknn.search.Ring;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Short, dense rows as columns in a ring, under the distance of {@link EuclideanWindow}. A search
 * is in two steps: a filter over all rows, then the exact formula for the few that survive.
 */
public final class ColumnWindow {
  private final Ring ring;
  private final double[][] columns;
  private final Extent[] extents;
  private final double[] scales;
  private final double[] lows;
  private final CodeFilter filter;

  public ColumnWindow(int width, int limit) {
    ring = new Ring(limit);
    columns = new double[width][0];
    extents = new Extent[width];
    Arrays.setAll(extents, column -> new Extent());
    scales = new double[width];
    lows = new double[width];
    filter = new CodeFilter(width);
  }

  public Ring ring() {
    return ring;
  }

  /** Stores a copy of the row, in place of the oldest if the window is full. */
  public void add(double[] z) {
    boolean evicts = ring.isFull();
    int slot = ring.advance();
    if (columns[0].length < ring.capacity()) {
      Arrays.setAll(columns, c -> Arrays.copyOf(columns[c], ring.capacity()));
      filter.grow(ring.capacity());
    }
    for (int c = 0; c < columns.length; c++) {
      Extent extent = extents[c];
      if (evicts) {
        extent.remove(columns[c][slot]);
      }
      columns[c][slot] = z[c];
      boolean widens = z[c] < extent.low() || z[c] > extent.high();
      extent.add(z[c]);
      if (extent.isStale()) {
        rescan(c);
        rescale(c);
      } else if (widens) {
        rescale(c);
      } else {
        filter.encode(c, columns[c], lows[c], scales[c], slot, slot + 1);
      }
    }
  }

  private void rescan(int c) {
    Extent extent = extents[c];
    double[] column = columns[c];
    extent.clear();
    for (int slot = 0, size = ring.size(); slot < size; slot++) {
      extent.add(column[slot]);
    }
  }

  private void rescale(int c) {
    lows[c] = extents[c].low();
    scales[c] = Extent.scale(lows[c], extents[c].high());
    filter.encode(c, columns[c], lows[c], scales[c], 0, ring.size());
  }

  /** Lets {@code change} write to the columns, or replace them with others as long. */
  public void rewrite(Consumer<double[][]> change) {
    change.accept(columns);
    for (int c = 0; c < columns.length; c++) {
      rescan(c);
      rescale(c);
    }
  }

  public void search(double[] z, Nearest out) {
    int count = filter.select(z, lows, scales, ring.size(), out.k());
    if (count == CodeFilter.ALL) {
      searchAll(z, out);
    }
    for (int i = 0; i < count; i++) {
      out.offer(filter.slot(i), distance(z, filter.slot(i)), 0);
    }
  }

  private double distance(double[] z, int slot) {
    double sum = 0;
    for (int c = 0; c < columns.length; c++) {
      double difference = (z[c] - columns[c][slot]) * scales[c];
      sum += difference * difference;
    }
    return sum;
  }

  private void searchAll(double[] z, Nearest out) {
    int size = ring.size();
    double[] distances = new double[size];
    for (int c = 0; c < columns.length; c++) {
      addSquares(columns[c], z[c], scales[c], distances);
    }
    for (int slot = 0; slot < size; slot++) {
      out.offer(slot, distances[slot], 0);
    }
  }

  private static void addSquares(double[] column, double query, double scale, double[] sums) {
    for (int slot = 0; slot < sums.length; slot++) {
      double difference = (query - column[slot]) * scale;
      sums[slot] += difference * difference;
    }
  }

  public double[] row(int slot) {
    double[] z = new double[columns.length];
    Arrays.setAll(z, c -> columns[c][slot]);
    return z;
  }

  /** Rows keep their ages, but not their slots. */
  public void persist(Archive archive) {
    for (int age = archive.integer(ring.size()) - 1; age >= 0; age--) {
      if (archive.isLoading()) {
        add(archive.doubles(null));
      } else {
        archive.doubles(row(ring.slot(age)));
      }
    }
  }
}

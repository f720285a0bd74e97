package arknn.search.ranked;

import arknn.data.Features;
import arknn.data.Row;
import arknn.search.BitIndex;
import arknn.search.Ranges;
import arknn.search.Slots;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * A list of rows that gives the exact {@link ScaledEuclidean} distance from a query to every one.
 * Positions count from 0 for the oldest; a row also has a slot, which it keeps until it leaves.
 *
 * <p>The owner widens the ranges, which windows may share, with this window as a listener.
 */
public final class DistanceWindow implements Ranges.Listener {
  private final ScaledEuclidean metric;
  private final long maxRows;
  private Slots slots;
  private int[] order = {};
  private Row[] rows = {};
  private long[] labels = {}; // By slot, then word; a copy, so that a vote follows no pointer.
  private int labelWords;
  private int realRows;

  private DistanceIndex index; // Built when a search needs it.
  private double[] squares = {};

  // Test-then-train measures each row up to three times, so the last answer is kept.
  private double[] distances = {};
  private Features measured;
  private double wholeSquareBound;

  /** An empty window that will never hold more than {@code maxRows}. */
  public DistanceWindow(ScaledEuclidean metric, long maxRows) {
    this.metric = metric;
    this.maxRows = maxRows;
    slots = new Slots(maxRows);
  }

  public int size() {
    return slots.size();
  }

  /** The length that an array by slot or by position needs. */
  public int capacity() {
    return slots.capacity();
  }

  public int slot(int position) {
    return order[position];
  }

  public Row row(int position) {
    return rows[order[position]];
  }

  public long arrival(int position) {
    return slots.arrival(order[position]);
  }

  /** Appends a row, without widening the ranges, and returns its slot. */
  public int add(Row row, long arrival) {
    int slot = slots.take(arrival);
    labelWords = row.labels().present().length;
    if (rows.length < capacity()) {
      labels = Arrays.copyOf(labels, capacity() * labelWords);
      rows = Arrays.copyOf(rows, capacity());
      order = Arrays.copyOf(order, capacity());
      distances = Arrays.copyOf(distances, capacity());
      squares = new double[capacity()];
      index = null;
    }
    order[size() - 1] = slot;
    rows[slot] = row;
    System.arraycopy(row.labels().present(), 0, labels, slot * labelWords, labelWords);
    if (!row.features().isBinary()) {
      realRows++;
      index = index instanceof BinaryDistances ? null : index;
    }
    if (index != null) {
      index.add(row.features(), slot);
    }
    distances[size() - 1] = 0;
    measured = row.features().equals(measured) ? measured : null;
    return slot;
  }

  /** Removes {@code count} rows, from a position on. */
  public void remove(int position, int count) {
    int after = size() - position - count;
    for (int i = position; i < position + count; i++) {
      release(order[i]);
    }
    System.arraycopy(order, position + count, order, position, after);
    System.arraycopy(distances, position + count, distances, position, after);
  }

  private void release(int slot) {
    Features y = rows[slot].features();
    realRows -= y.isBinary() ? 0 : 1;
    rows[slot] = null;
    slots.release(slot);
    if (index != null) {
      index.remove(y, slot);
    }
  }

  /**
   * Replaces each row's features, and widens the ranges, which the owner has cleared, to hold them.
   */
  public void rewrite(UnaryOperator<Features> change) {
    measured = null;
    index = null;
    realRows = 0;
    for (int position = 0; position < size(); position++) {
      Row row = row(position);
      Features x = change.apply(row.features());
      rows[order[position]] = new Row(x, row.labels(), row.weight());
      realRows += x.isBinary() ? 0 : 1;
      metric.ranges().widen(x);
    }
  }

  public void clear() {
    slots = new Slots(maxRows);
    rows = new Row[0];
    realRows = 0;
    measured = null;
    index = null;
  }

  @Override
  public void moved(int feature, double oldSpan) {
    if (metric.uses(feature)) {
      measured = null;
      if (index instanceof ScaledColumns columns) {
        columns.rescale(feature);
      }
    }
  }

  /** Lists slots, among which are all whose row has the feature; returns their number. */
  public int holders(int feature, int[] found) {
    int count = index instanceof ScaledColumns columns ? columns.listed(feature, found) : -1;
    if (count >= 0) {
      return count;
    }
    System.arraycopy(order, 0, found, 0, size());
    return size();
  }

  /** The length that a kernel must cover to see every slot in use. */
  public int limit() {
    return slots.limit();
  }

  public Row rowIn(int slot) {
    return rows[slot];
  }

  /** One word of the labels that the row in a slot has. */
  public long labelsIn(int slot, int word) {
    return labels[slot * labelWords + word];
  }

  public long arrivalIn(int slot) {
    return slots.arrival(slot);
  }

  /** The unscaled value of a feature in a slot; 0 if the slot is empty. */
  public double value(int slot, int feature) {
    return rows[slot] == null ? 0 : rows[slot].features().get(feature);
  }

  /**
   * The distance from {@code x} to each row, by position. The caller must not change the array,
   * which holds until another query is measured or the window changes.
   */
  public double[] distances(Features x) {
    if (size() == 0 || x.equals(measured)) {
      return distances;
    }
    Ranges ranges = metric.ranges();
    boolean binary =
        realRows == 0 && ranges.isBinary() && BitIndex.fits(ranges.featureCount(), capacity());
    int size = size();
    if (binary && !x.isBinary()) {
      wholeSquareBound = Double.POSITIVE_INFINITY;
      for (int position = 0; position < size; position++) {
        distances[position] = metric.between(x, row(position).features());
      }
    } else {
      wholeSquareBound = index(binary).measure(x, squares, limit());
      for (int position = 0; position < size; position++) {
        distances[position] = squares[order[position]];
      }
      takeRoots(distances, size);
    }
    measured = x;
    return distances;
  }

  /** A bound on the last squared distances if they are whole numbers; otherwise infinite. */
  double wholeSquareBound() {
    return wholeSquareBound;
  }

  private DistanceIndex index(boolean binary) {
    if (index == null || binary != index instanceof BinaryDistances) {
      index = binary ? new BinaryDistances(metric, capacity()) : new ScaledColumns(metric, this);
      for (int position = 0; position < size(); position++) {
        index.add(row(position).features(), order[position]);
      }
    }
    return index;
  }

  private static void takeRoots(double[] values, int length) {
    for (int i = 0; i < length; i++) {
      values[i] = Math.sqrt(values[i]);
    }
  }

  /** The rows, without the ranges. After loading, a row's slot is its position. */
  public void persist(Archive archive) {
    int size = archive.count(size(), Long.BYTES);
    for (int position = 0; position < size; position++) {
      if (archive.isLoading()) {
        add(Row.persist(archive, null), archive.int64(0));
      } else {
        Row.persist(archive, row(position));
        archive.int64(arrival(position));
      }
    }
  }
}

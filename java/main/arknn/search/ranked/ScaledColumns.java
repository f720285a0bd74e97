package arknn.search.ranked;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.search.Ranges;
import arknn.simd.DistanceKernels;
import arknn.state.Bytes;
import java.util.Arrays;

/**
 * A window's scaled values by feature, in doubles, for the squared Euclidean distances from a query
 * to every row. Each slot's sum takes its terms in ascending order of feature, and leaves out only
 * terms that are exactly 0, so it has the very bits of the plain formula.
 *
 * <p>A feature that many rows have is a dense column, and a rare one a list of its non-zero rows,
 * so memory follows the number of non-zeros and not the width of the data.
 */
final class ScaledColumns implements DistanceIndex {
  /** A column pays once one slot in this many holds a value. */
  private static final int DENSE_FROM = 16;

  private static final int QUEUE = 32;

  private final ScaledEuclidean metric;
  private final Ranges ranges;
  private final DistanceWindow rows;
  private final int capacity;
  private final int[] counts;
  private final double[][] values;
  private final int[][] listed; // The slots of a list's values; null for a column.
  private final long[] held; // The features that some row has.
  private long storedBytes;

  private final long[] asked;
  private final double[] setAside;
  private final double[][] queuedColumns = new double[QUEUE][];
  private final double[] queuedQueries = new double[QUEUE];
  private int queued;

  ScaledColumns(ScaledEuclidean metric, DistanceWindow rows) {
    this.metric = metric;
    this.rows = rows;
    ranges = metric.ranges();
    capacity = rows.capacity();
    counts = new int[ranges.featureCount()];
    values = new double[counts.length][];
    listed = new int[counts.length][];
    held = new long[Bits.words(counts.length)];
    asked = new long[held.length];
    setAside = new double[capacity / DENSE_FROM + 1];
  }

  @Override
  public void add(Features y, int slot) {
    for (int p = 0; p < y.size(); p++) {
      if (metric.uses(y.index(p))) {
        add(y.index(p), slot, y.value(p));
      }
    }
  }

  private void add(int feature, int slot, double value) {
    int count = counts[feature]++;
    if (count == 0) {
      Bits.set(held, feature, true);
      replace(feature, new double[2], new int[2]);
    } else if (listed[feature] != null && count >= capacity / DENSE_FROM) {
      toColumn(feature, count);
    } else if (listed[feature] != null && count == listed[feature].length) {
      resizeList(feature, 2 * count);
    }
    if (listed[feature] != null) {
      listed[feature][count] = slot;
    }
    values[feature][listed[feature] == null ? slot : count] = ranges.scale(feature, value);
  }

  @Override
  public void remove(Features y, int slot) {
    for (int p = 0; p < y.size(); p++) {
      if (metric.uses(y.index(p))) {
        remove(y.index(p), slot);
      }
    }
  }

  private void remove(int feature, int slot) {
    int count = --counts[feature];
    int[] slots = listed[feature];
    if (count == 0) {
      Bits.set(held, feature, false);
      replace(feature, null, null);
    } else if (slots == null && count < capacity / DENSE_FROM / 8) {
      toList(feature);
    } else if (slots == null) {
      values[feature][slot] = ranges.scale(feature, 0);
    } else {
      int at = 0;
      while (slots[at] != slot) {
        at++;
      }
      slots[at] = slots[count];
      values[feature][at] = values[feature][count];
    }
  }

  private void toList(int feature) {
    counts[feature] = 0;
    for (int slot = 0; slot < capacity; slot++) {
      double value = rows.value(slot, feature);
      if (value != 0) {
        add(feature, slot, value);
      }
    }
  }

  private void toColumn(int feature, int count) {
    double[] column = new double[capacity];
    Arrays.fill(column, ranges.scale(feature, 0));
    for (int at = 0; at < count; at++) {
      column[listed[feature][at]] = values[feature][at];
    }
    replace(feature, column, null);
  }

  private void resizeList(int feature, int length) {
    replace(
        feature, Arrays.copyOf(values[feature], length), Arrays.copyOf(listed[feature], length));
  }

  private void replace(int feature, double[] newValues, int[] slots) {
    storedBytes += Bytes.of(newValues) - Bytes.of(values[feature]);
    storedBytes += Bytes.of(slots) - Bytes.of(listed[feature]);
    values[feature] = newValues;
    listed[feature] = slots;
  }

  /** Copies out the slots that have the feature and returns their number; -1 for a column. */
  int listed(int feature, int[] found) {
    if (listed[feature] == null) {
      return counts[feature] == 0 ? 0 : -1;
    }
    System.arraycopy(listed[feature], 0, found, 0, counts[feature]);
    return counts[feature];
  }

  /** Scales a feature anew. */
  void rescale(int feature) {
    if (counts[feature] == 0) {
      return;
    }
    int[] slots = listed[feature];
    for (int at = 0; at < (slots == null ? capacity : counts[feature]); at++) {
      double value = rows.value(slots == null ? at : slots[at], feature);
      values[feature][at] = ranges.scale(feature, value);
    }
  }

  @Override
  public double measure(Features x, double[] sums, int limit) {
    Arrays.fill(sums, 0, limit, 0);
    for (int p = 0; p < x.size(); p++) {
      asked[x.index(p) >>> 6] |= 1L << x.index(p);
    }
    for (int word = 0, p = 0; word < held.length; word++) {
      for (long rest = held[word] | asked[word]; rest != 0; rest &= rest - 1) {
        int feature = 64 * word + Long.numberOfTrailingZeros(rest);
        double value = (asked[word] >>> feature & 1) == 0 ? 0 : x.value(p++);
        if (metric.uses(feature)) {
          addTerms(feature, value, sums, limit);
        }
      }
      asked[word] = 0;
    }
    flush(sums, limit);
    return Double.POSITIVE_INFINITY;
  }

  private void addTerms(int feature, double value, double[] sums, int limit) {
    double query = value == 0 && ranges.shiftedCount() == 0 ? 0 : ranges.scale(feature, value);
    int count = counts[feature];
    int[] slots = listed[feature];
    double[] scaled = values[feature];
    if (count > 0 && slots == null) {
      queuedColumns[queued] = scaled;
      queuedQueries[queued++] = query;
      if (queued == QUEUE) {
        flush(sums, limit);
      }
      return;
    }
    flush(sums, limit);
    if (value == 0) {
      for (int at = 0; at < count; at++) {
        sums[slots[at]] += square(query - scaled[at]);
      }
      return;
    }
    for (int at = 0; at < count; at++) {
      setAside[at] = sums[slots[at]] + square(query - scaled[at]);
    }
    addToAll(square(query - ranges.scale(feature, 0)), sums, limit);
    for (int at = 0; at < count; at++) {
      sums[slots[at]] = setAside[at];
    }
  }

  private void flush(double[] sums, int limit) {
    if (queued > 0) {
      DistanceKernels.active().addSquares(queuedColumns, queuedQueries, queued, sums, limit);
      queued = 0;
    }
  }

  private static void addToAll(double term, double[] sums, int limit) {
    for (int s = 0; s < limit; s++) {
      sums[s] += term;
    }
  }

  private static double square(double value) {
    return value * value;
  }

  @Override
  public long byteSize() {
    return Bytes.object(52)
        + 3 * Bytes.of(counts)
        + 2 * Bytes.of(held)
        + Bytes.of(setAside)
        + 2 * Bytes.of(queuedQueries)
        + storedBytes;
  }
}

package arknn.search.ranked;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.search.Ranges;
import arknn.simd.DistanceKernels;
import java.util.Arrays;

/**
 * A window's scaled values by feature, in doubles, for the squared Euclidean distances from a query
 * to every row. Each slot's sum takes its terms in ascending order of feature, and leaves out only
 * terms that are exactly 0, so it has the very bits of the plain formula.
 *
 * <p>A feature that many rows have is a dense column, and a rare one is in the {@link ScaledLists},
 * so memory follows the number of non-zeros and not the width of the data.
 */
final class ScaledColumns implements DistanceIndex {
  /** A dense column is quicker than a list once one slot in this many holds a value. */
  private static final int DENSE_FROM = 16;

  private static final int QUEUE = 32;

  private final ScaledEuclidean metric;
  private final Ranges ranges;
  private final DistanceWindow rows;
  private final int capacity;
  private final int[] counts;
  private final double[][] columns; // Null for a rare feature.
  private final long[] dense; // The features that have a column.
  private final ScaledLists lists;

  private final long[] asked;
  private final double[][] queuedColumns = new double[QUEUE][];
  private final double[] queuedQueries = new double[QUEUE];
  private int queued;

  ScaledColumns(ScaledEuclidean metric, DistanceWindow rows) {
    this.metric = metric;
    this.rows = rows;
    ranges = metric.ranges();
    capacity = rows.capacity();
    counts = new int[ranges.featureCount()];
    columns = new double[counts.length][];
    dense = new long[Bits.words(counts.length)];
    asked = new long[dense.length];
    lists = new ScaledLists(ranges, capacity / DENSE_FROM);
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
    if (columns[feature] == null && counts[feature] == capacity / DENSE_FROM) {
      toColumn(feature);
    }
    counts[feature]++;
    if (columns[feature] == null) {
      lists.add(feature, slot, value);
    } else {
      columns[feature][slot] = ranges.scale(feature, value);
    }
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
    counts[feature]--;
    if (columns[feature] == null) {
      lists.remove(feature, slot);
    } else if (counts[feature] <= capacity / DENSE_FROM / 8) {
      toList(feature);
    } else {
      columns[feature][slot] = ranges.scale(feature, 0);
    }
  }

  private void toColumn(int feature) {
    int[] slots = new int[counts[feature]];
    lists.slots(feature, slots.length, slots);
    columns[feature] = new double[capacity];
    Bits.set(dense, feature, true);
    Arrays.fill(columns[feature], ranges.scale(feature, 0));
    for (int slot : slots) {
      lists.remove(feature, slot);
      columns[feature][slot] = ranges.scale(feature, rows.value(slot, feature));
    }
  }

  private void toList(int feature) {
    columns[feature] = null;
    Bits.set(dense, feature, false);
    for (int slot = 0; slot < capacity; slot++) {
      double value = rows.value(slot, feature);
      if (value != 0) {
        lists.add(feature, slot, value);
      }
    }
  }

  /** Copies out the slots that have the feature and returns their number; -1 for a column. */
  int listed(int feature, int[] found) {
    if (columns[feature] != null) {
      return -1;
    }
    lists.slots(feature, counts[feature], found);
    return counts[feature];
  }

  /** Scales a feature anew. */
  void rescale(int feature) {
    if (columns[feature] == null) {
      lists.rescale(feature, counts[feature], rows);
      return;
    }
    for (int slot = 0; slot < capacity; slot++) {
      columns[feature][slot] = ranges.scale(feature, rows.value(slot, feature));
    }
  }

  @Override
  public double measure(Features x, double[] sums, int limit) {
    Arrays.fill(sums, 0, limit, 0);
    for (int p = 0; p < x.size(); p++) {
      asked[x.index(p) >>> 6] |= 1L << x.index(p);
    }
    lists.rewind();
    for (int word = 0, p = 0; word < dense.length; word++) {
      for (long rest = dense[word] | asked[word]; rest != 0; rest &= rest - 1) {
        int feature = 64 * word + Long.numberOfTrailingZeros(rest);
        double value = (asked[word] >>> feature & 1) == 0 ? 0 : x.value(p++);
        if (metric.uses(feature)) {
          addTermsUpTo(feature, ranges.scale(feature, value), sums, limit);
        }
      }
      asked[word] = 0;
    }
    flush(sums, limit);
    lists.addBelow(counts.length, sums);
    return Double.POSITIVE_INFINITY;
  }

  private void addTermsUpTo(int feature, double query, double[] sums, int limit) {
    if (lists.hasBelow(feature) || columns[feature] == null || queued == QUEUE) {
      flush(sums, limit);
      lists.addBelow(feature, sums);
    }
    if (columns[feature] == null) {
      lists.addFeature(feature, counts[feature], query, sums, limit);
    } else {
      queuedColumns[queued] = columns[feature];
      queuedQueries[queued++] = query;
    }
  }

  private void flush(double[] sums, int limit) {
    if (queued > 0) {
      DistanceKernels.active().addSquares(queuedColumns, queuedQueries, queued, sums, limit);
      queued = 0;
    }
  }
}

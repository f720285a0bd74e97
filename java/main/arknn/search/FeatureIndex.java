package arknn.search;

import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * A window's values by feature, in floats, for the dot products of one query with every row.
 *
 * <p>A feature that many rows have is a dense column for the kernels. A rare one is a short list of
 * (slot, value), so memory follows the number of non-zeros and not the width of the data.
 */
public final class FeatureIndex {
  /** A dense column is quicker than a list once one slot in this many holds a value. */
  private static final int DENSE_FROM = 32;

  /** Receives a feature's non-zero values. */
  public interface Visitor {
    void visit(int slot, float value);
  }

  private final int capacity;
  private int[] counts;
  private float[][] columns;
  private long[][] lists;

  private float[][] queuedColumns = new float[16][];
  private float[] queuedWeights = new float[16];
  private int queued;

  /** An empty index; {@code capacity} is a multiple of the kernels' block. */
  public FeatureIndex(int featureCount, int capacity) {
    this.capacity = capacity;
    counts = new int[featureCount];
    columns = new float[featureCount][];
    lists = new long[featureCount][];
  }

  /** Makes room for this many features in all. */
  public void grow(int featureCount) {
    counts = Arrays.copyOf(counts, featureCount);
    columns = Arrays.copyOf(columns, featureCount);
    lists = Arrays.copyOf(lists, featureCount);
  }

  /** The number of rows that have the feature. */
  public int count(int feature) {
    return counts[feature];
  }

  /** The value must not be 0. */
  public void add(int feature, int slot, float value) {
    int count = counts[feature]++;
    float[] column = columns[feature];
    if (column != null) {
      column[slot] = value;
      return;
    }
    long[] list = lists[feature];
    if (list == null || count == list.length) {
      list = resizeList(feature, Math.max(2, 2 * count));
    }
    list[count] = entry(slot, value);
    if (count >= capacity / DENSE_FROM) {
      toColumn(feature);
    }
  }

  public void remove(int feature, int slot) {
    int count = --counts[feature];
    float[] column = columns[feature];
    if (column != null) {
      column[slot] = 0;
      if (count < capacity / DENSE_FROM / 2) {
        toList(feature);
      }
      return;
    }
    long[] list = lists[feature];
    int at = 0;
    while (slotOf(list[at]) != slot) {
      at++;
    }
    list[at] = list[count];
    if (list.length > 8 * count + 16) {
      resizeList(feature, list.length / 2);
    }
  }

  private long[] resizeList(int feature, int length) {
    long[] old = lists[feature];
    lists[feature] = old == null ? new long[length] : Arrays.copyOf(old, length);
    return lists[feature];
  }

  private void toColumn(int feature) {
    float[] column = new float[capacity];
    long[] list = lists[feature];
    for (int at = 0; at < counts[feature]; at++) {
      column[slotOf(list[at])] = valueOf(list[at]);
    }
    columns[feature] = column;
    lists[feature] = null;
  }

  private void toList(int feature) {
    float[] column = columns[feature];
    long[] list = resizeList(feature, capacity / DENSE_FROM + 1);
    for (int slot = 0, at = 0; slot < capacity; slot++) {
      if (column[slot] != 0) {
        list[at++] = entry(slot, column[slot]);
      }
    }
    columns[feature] = null;
  }

  private static long entry(int slot, float value) {
    return (long) Float.floatToRawIntBits(value) << 32 | slot;
  }

  private static int slotOf(long entry) {
    return (int) entry;
  }

  private static float valueOf(long entry) {
    return Float.intBitsToFloat((int) (entry >>> 32));
  }

  /** The feature's value in every slot, or null while it is kept as a list. */
  public float[] column(int feature) {
    return columns[feature];
  }

  public void forEach(int feature, Visitor visitor) {
    float[] column = columns[feature];
    if (column == null) {
      for (int at = 0; at < counts[feature]; at++) {
        visitor.visit(slotOf(lists[feature][at]), valueOf(lists[feature][at]));
      }
      return;
    }
    for (int slot = 0; slot < capacity; slot++) {
      if (column[slot] != 0) {
        visitor.visit(slot, column[slot]);
      }
    }
  }

  /** Adds {@code weight} times each row's value to its sum, by the time {@link #flush} returns. */
  public void accumulate(int feature, float weight, float[] sums) {
    float[] column = columns[feature];
    if (column == null) {
      long[] list = lists[feature];
      for (int at = 0, count = counts[feature]; at < count; at++) {
        sums[slotOf(list[at])] += weight * valueOf(list[at]);
      }
      return;
    }
    if (queued == queuedWeights.length) {
      queuedColumns = Arrays.copyOf(queuedColumns, 2 * queued);
      queuedWeights = Arrays.copyOf(queuedWeights, 2 * queued);
    }
    queuedColumns[queued] = column;
    queuedWeights[queued++] = weight;
  }

  /** Completes the sums of the slots below {@code limit}. */
  public void flush(float[] sums, int limit) {
    Kernels.active().addProducts(queuedColumns, queuedWeights, queued, sums, limit);
    queued = 0;
  }
}

package arknn.io.columns;

import arknn.data.Features;
import java.util.Arrays;

/** One row's index-value pairs, taken in any order and handed back in ascending order. */
public final class SparseEntries {
  public int[] indices = new int[64];
  public double[] values = new double[64];
  public int size;
  private boolean ascending = true;

  public void clear() {
    size = 0;
    ascending = true;
  }

  public void add(int index, double value) {
    if (size == indices.length) {
      indices = Arrays.copyOf(indices, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    ascending &= size == 0 || indices[size - 1] < index;
    indices[size] = index;
    values[size++] = value;
  }

  /** Replaces the pairs by the first {@code count} of these, which ascend. */
  public void setAll(int[] otherIndices, double[] otherValues, int count) {
    if (count > indices.length) {
      indices = new int[2 * count];
      values = new double[2 * count];
    }
    System.arraycopy(otherIndices, 0, indices, 0, count);
    System.arraycopy(otherValues, 0, values, 0, count);
    size = count;
    ascending = true;
  }

  /** Sorts the pairs. Returns an index that occurs twice, or -1. */
  public int sort() {
    if (ascending) {
      return -1;
    }
    long[] order = new long[size];
    for (int p = 0; p < size; p++) {
      order[p] = (long) indices[p] << 32 | p;
    }
    Arrays.sort(order);
    double[] unsorted = Arrays.copyOf(values, size);
    for (int p = 0; p < size; p++) {
      indices[p] = (int) (order[p] >>> 32);
      values[p] = unsorted[(int) order[p]];
      if (p > 0 && indices[p] == indices[p - 1]) {
        return indices[p];
      }
    }
    return -1;
  }

  /** The sorted pairs as features. */
  public Features toFeatures() {
    return Features.of(indices, values, size);
  }
}

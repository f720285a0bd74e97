package arknn.search.cosine;

import arknn.data.Features;
import arknn.search.Ranges;

/** Scratch space for a row's exactly scaled values, ascending: at least all that are not 0. */
final class ScaledRow {
  private int[] indices = {};
  private double[] values = {};
  private int size;
  private boolean full;

  /** Whether a row has so many values that it is quicker to scale its zeros too. */
  static boolean isFull(Features x, Ranges ranges) {
    return 2 * (x.size() + ranges.shiftedCount()) >= ranges.featureCount();
  }

  /** Whether a row has few values, and each of its zeros scales to 0. */
  static boolean isPlain(Features x, Ranges ranges) {
    return ranges.shiftedCount() == 0 && !isFull(x, ranges);
  }

  void set(Features x, Ranges ranges) {
    int width = ranges.featureCount();
    int most = x.size() + ranges.shiftedCount();
    if (values.length < Math.min(2 * most, width)) {
      values = new double[Math.min(4 * most, width)];
      indices = new int[values.length];
    }
    full = isFull(x, ranges);
    size = full ? width : x.size();
    if (full) {
      ranges.scaleAll(x.dense(values), values);
    } else {
      mergeWithShifted(x, ranges);
    }
  }

  private void mergeWithShifted(Features x, Ranges ranges) {
    int[] shifted = ranges.shifted();
    int next = 0;
    int at = 0;
    for (int p = 0; p < x.size(); p++) {
      int feature = x.index(p);
      for (; shifted[next] <= feature; next++) {
        if (shifted[next] < feature) {
          put(at++, shifted[next], 0, ranges);
        }
      }
      put(at++, feature, x.value(p), ranges);
    }
    for (; next < ranges.shiftedCount(); next++) {
      put(at++, shifted[next], 0, ranges);
    }
    size = at;
  }

  private void put(int position, int feature, double value, Ranges ranges) {
    indices[position] = feature;
    values[position] = ranges.scale(feature, value);
  }

  int size() {
    return size;
  }

  /** Whether every feature has a value, so that a position is a feature. */
  boolean isFull() {
    return full;
  }

  /** By position, unless the row {@link #isFull}. */
  int[] indices() {
    return indices;
  }

  double[] values() {
    return values;
  }
}

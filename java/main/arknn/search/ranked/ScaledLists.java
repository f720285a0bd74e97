package arknn.search.ranked;

import arknn.search.Ranges;
import java.util.Arrays;

/**
 * The scaled values of a window's rare features, sorted by feature and then slot. A query must read
 * them all, so neighbouring features share a page, which it reads straight through.
 */
final class ScaledLists {
  private static final int MOST_PAGES = 2048;
  private static final long[] NO_KEYS = {};
  private static final double[] NO_VALUES = {};

  private final Ranges ranges;
  private final int pageShift;
  private final long[][] keys;
  private final double[][] values;
  private final int[] sizes;

  // The entry that a query reads next.
  private int page;
  private int next;
  private final double[] setAside;

  /** No feature may be listed for more than {@code longest} slots. */
  ScaledLists(Ranges ranges, int longest) {
    this.ranges = ranges;
    pageShift = Integer.SIZE - Integer.numberOfLeadingZeros(ranges.featureCount() / MOST_PAGES);
    sizes = new int[(ranges.featureCount() >>> pageShift) + 1];
    keys = new long[sizes.length][];
    values = new double[sizes.length][];
    Arrays.fill(keys, NO_KEYS);
    Arrays.fill(values, NO_VALUES);
    setAside = new double[longest];
  }

  private static long key(int feature, int slot) {
    return (long) feature << 32 | slot;
  }

  private static int featureOf(long key) {
    return (int) (key >>> 32);
  }

  /** Where an entry is in its page, or would go. */
  private int find(int feature, int slot) {
    int home = feature >>> pageShift;
    int at = Arrays.binarySearch(keys[home], 0, sizes[home], key(feature, slot));
    return at < 0 ? -at - 1 : at;
  }

  void add(int feature, int slot, double value) {
    int home = feature >>> pageShift;
    if (sizes[home] == keys[home].length) {
      resize(home);
    }
    int at = find(feature, slot);
    move(home, at, at + 1);
    keys[home][at] = key(feature, slot);
    values[home][at] = ranges.scale(feature, value);
  }

  void remove(int feature, int slot) {
    int home = feature >>> pageShift;
    int at = find(feature, slot);
    move(home, at + 1, at);
    if (keys[home].length > 4 * sizes[home] + 4) {
      resize(home);
    }
  }

  /** Moves the end of a page, from an entry on. */
  private void move(int home, int from, int to) {
    System.arraycopy(keys[home], from, keys[home], to, sizes[home] - from);
    System.arraycopy(values[home], from, values[home], to, sizes[home] - from);
    sizes[home] += to - from;
  }

  private void resize(int home) {
    int length = sizes[home] + sizes[home] / 4 + 2;
    keys[home] = Arrays.copyOf(keys[home], length);
    values[home] = Arrays.copyOf(values[home], length);
  }

  /** Copies out the slots of a feature that has {@code count} entries. */
  void slots(int feature, int count, int[] found) {
    for (int i = 0, at = find(feature, 0); i < count; i++) {
      found[i] = (int) keys[feature >>> pageShift][at + i];
    }
  }

  /** Scales the entries of a feature anew. */
  void rescale(int feature, int count, DistanceWindow rows) {
    int home = feature >>> pageShift;
    for (int first = find(feature, 0), at = first; at < first + count; at++) {
      values[home][at] = ranges.scale(feature, rows.value((int) keys[home][at], feature));
    }
  }

  /** Starts a query, which then reads the features in ascending order. */
  void rewind() {
    page = 0;
    next = 0;
  }

  /** Whether a feature below {@code end} is still to be read. */
  boolean hasBelow(int end) {
    while (next == sizes[page] && page < end >>> pageShift) {
      page++;
      next = 0;
    }
    return next < sizes[page] && featureOf(keys[page][next]) < end;
  }

  /** Adds the terms of all unread features below {@code end}, which the query lacks. */
  void addBelow(int end, double[] sums) {
    boolean shifted = ranges.shiftedCount() > 0;
    long endKey = key(end, 0);
    while (hasBelow(end)) {
      long[] pageKeys = keys[page];
      double[] scaled = values[page];
      int at = next;
      for (int size = sizes[page]; at < size && pageKeys[at] < endKey; at++) {
        double gap = shifted ? ranges.scale(featureOf(pageKeys[at]), 0) - scaled[at] : scaled[at];
        sums[(int) pageKeys[at]] += gap * gap;
      }
      next = at;
    }
  }

  /** Adds every slot's term for the next feature, which has {@code count} entries or none. */
  void addFeature(int feature, int count, double query, double[] sums, int limit) {
    for (int i = 0; i < count; i++) {
      double gap = query - values[page][next + i];
      setAside[i] = sums[(int) keys[page][next + i]] + gap * gap;
    }
    double gap = query - ranges.scale(feature, 0);
    addToAll(gap * gap, sums, limit);
    for (int i = 0; i < count; i++) {
      sums[(int) keys[page][next++]] = setAside[i];
    }
  }

  private static void addToAll(double term, double[] sums, int limit) {
    for (int slot = 0; slot < limit; slot++) {
      sums[slot] += term;
    }
  }
}

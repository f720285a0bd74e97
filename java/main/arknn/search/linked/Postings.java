package arknn.search.linked;

import java.util.Arrays;

/**
 * For each sparse column, the rows that have it, oldest first. An entry is a slot above a value in
 * eight bits, which is enough for an estimate.
 */
final class Postings {
  static final int MOST_SLOTS = 1 << 24;

  private static final int STEPS = 127;

  /**
   * Each entry weighs a hair more than the last, or thousands of equal rows would all be picked.
   */
  private static final float RISE = 0x1p-21f;

  private static final float[] VALUES = new float[256];

  static {
    for (int code = -STEPS; code <= STEPS; code++) {
      VALUES[code & 255] = code / (float) STEPS;
    }
  }

  private int[][] lists = {};
  private int[] bounds = {}; // For each column, where its entries start and end.

  @SuppressWarnings(
      "UnusedVariable") // It keeps the loop that only reads from being optimised away.
  private int fetched;

  /** No column from this on has ever had a row. */
  int columnCount() {
    return lists.length;
  }

  void clear() {
    Arrays.fill(bounds, 0);
  }

  /** A value beyond ±1 counts as that. */
  void add(int column, int slot, float value) {
    if (column >= lists.length) {
      lists = Arrays.copyOf(lists, column + column / 2 + 16);
      bounds = Arrays.copyOf(bounds, 2 * lists.length);
    }
    if (lists[column] == null) {
      lists[column] = new int[4];
    } else if (bounds[2 * column + 1] == lists[column].length) {
      int start = bounds[2 * column];
      int used = bounds[2 * column + 1] - start;
      lists[column] = Arrays.copyOfRange(lists[column], start, start + 2 * used + 4);
      bounds[2 * column] = 0;
      bounds[2 * column + 1] = used;
    }
    int code = Math.max(0, Math.min(2 * STEPS, (int) (STEPS * value + STEPS + 0.5f))) - STEPS;
    lists[column][bounds[2 * column + 1]++] = slot << Byte.SIZE | (code & 255);
  }

  /** It is quick for the oldest row. */
  void remove(int column, int slot) {
    int[] list = lists[column];
    int start = bounds[2 * column]++;
    int at = start;
    while (list[at] >>> Byte.SIZE != slot) {
      at++;
    }
    if (at > start) {
      System.arraycopy(list, start, list, start + 1, at - start);
    }
    if (start + 1 == bounds[2 * column + 1]) {
      lists[column] = null;
      bounds[2 * column] = 0;
      bounds[2 * column + 1] = 0;
    }
  }

  /**
   * For each of the point's columns, adds its weight times the value of each of its newest rows, up
   * to its depth, to that row's sum.
   */
  void accumulate(Point x, float[] weights, int[] depths, float[] sums) {
    // A loop that only reads the lists lets their cache misses overlap.
    for (int p = 0; p < x.size; p++) {
      int column = x.columns[p];
      int end = column < lists.length ? bounds[2 * column + 1] : 0;
      depths[p] = end == 0 ? 0 : Math.min(depths[p], end - bounds[2 * column]);
      fetched += end == 0 ? 0 : lists[column][end - 1] + lists[column][end - depths[p]];
    }
    for (int p = 0; p < x.size; p++) {
      if (depths[p] > 0) {
        int[] list = lists[x.columns[p]];
        float weight = weights[p];
        float rise = RISE * weight;
        for (int end = bounds[2 * x.columns[p] + 1], at = end - depths[p]; at < end; at++) {
          sums[list[at] >>> Byte.SIZE] += weight * VALUES[list[at] & 255];
          weight += rise;
        }
      }
    }
  }
}

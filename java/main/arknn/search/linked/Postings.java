package arknn.search.linked;

import java.util.Arrays;

/** For each sparse column, the slots and values of the rows that have it, oldest first. */
final class Postings {
  private static final int STARTS = 0;
  private static final int ENDS = 1;

  // A list's first long holds its two bounds, so that one cache miss finds all.
  private int[][] lists = {};

  void clear() {
    for (int[] list : lists) {
      if (list != null) {
        list[STARTS] = 2;
        list[ENDS] = 2;
      }
    }
  }

  void add(int column, int slot, float value) {
    if (column >= lists.length) {
      lists = Arrays.copyOf(lists, column + column / 2 + 16);
    }
    int[] list = lists[column];
    if (list == null) {
      list = new int[] {2, 2, 0, 0};
      lists[column] = list;
    } else if (list[ENDS] == list.length) {
      list = compacted(list);
      lists[column] = list;
    }
    list[list[ENDS]++] = slot;
    list[list[ENDS]++] = Float.floatToRawIntBits(value);
  }

  private static int[] compacted(int[] list) {
    int used = list[ENDS] - list[STARTS];
    int[] roomier = new int[4 + 2 * used];
    System.arraycopy(list, list[STARTS], roomier, 2, used);
    roomier[STARTS] = 2;
    roomier[ENDS] = 2 + used;
    return roomier;
  }

  /** It is quick for the oldest row. */
  void remove(int column, int slot) {
    int[] list = lists[column];
    int start = list[STARTS];
    int at = start;
    while (list[at] != slot) {
      at += 2;
    }
    if (at > start) {
      System.arraycopy(list, start, list, start + 2, at - start);
    }
    list[STARTS] += 2;
    if (list[STARTS] == list[ENDS]) {
      lists[column] = null;
    }
  }

  /** Adds {@code weight} times the value of each of the column's newest rows to the row's sum. */
  void accumulate(int column, float weight, int mostRows, float[] sums) {
    int[] list = column < lists.length ? lists[column] : null;
    if (list != null) {
      for (int end = list[ENDS], at = Math.max(list[STARTS], end - 2 * mostRows);
          at < end;
          at += 2) {
        sums[list[at]] += weight * Float.intBitsToFloat(list[at + 1]);
      }
    }
  }
}

package arknn.search.ranked;

import static arknn.simd.DistanceKernels.LANES;
import static arknn.simd.DistanceKernels.STEP;

import arknn.simd.DistanceKernels;
import java.util.Arrays;

/** Sorts sixteen lists of keys side by side, and only as deep as any of them is asked for. */
final class LaneSort {
  private int[] keys;
  private int count;
  private int[] sorted = new int[LANES * (1 + 4 * STEP)]; // Entry 0 is below every key.
  private int depth;

  LaneSort() {
    Arrays.fill(sorted, 0, LANES, -1);
  }

  /** Takes a table of {@code entries} keys to a lane, which must then stay as it is. */
  void start(int[] table, int entries) {
    keys = table;
    count = entries;
    depth = 0;
  }

  int key(int lane, int rank) {
    if (rank >= depth) {
      deepen(rank);
    }
    return sorted[LANES * (rank + 1) + lane];
  }

  private void deepen(int rank) {
    for (; rank >= depth; depth += STEP) {
      if (sorted.length < LANES * (1 + depth + STEP)) {
        sorted = Arrays.copyOf(sorted, 2 * sorted.length);
      }
      DistanceKernels.active().nextLowest(keys, count, sorted, 1 + depth);
    }
  }

  /** The ranks that are sorted so far. */
  int depth() {
    return depth;
  }

  /** Overwrites a key; unless the lane has no more, a later one must already be sorted. */
  void put(int lane, int rank, int key) {
    sorted[LANES * (rank + 1) + lane] = key;
  }
}

package arknn.search;

import arknn.data.Features;
import arknn.simd.Kernels;

/**
 * A window of binary rows by feature, one bit a slot. A feature's bits for 512 slots are one cache
 * line, so a dot product with every row costs a few cycles for each feature of the query.
 */
public final class BitIndex {
  private static final int PAGE_SLOTS = Kernels.BLOCK * Integer.SIZE;

  private final int[][] pages;
  private final int[] tallies = new int[Kernels.BLOCK * Byte.SIZE];
  private final int[] starts = new int[Kernels.MOST_COUNTED];

  public BitIndex(int featureCount, int capacity) {
    pages = new int[(capacity + PAGE_SLOTS - 1) / PAGE_SLOTS][featureCount * Kernels.BLOCK];
  }

  /** Bits cost memory for zeros too, which rules out rows that are both very wide and very many. */
  public static boolean fits(int featureCount, int capacity) {
    return featureCount <= 4096 || (long) featureCount * Math.max(capacity, PAGE_SLOTS) <= 1 << 26;
  }

  /** Enters a row into an empty slot, or takes it out again. */
  public void toggle(Features y, int slot) {
    int[] page = pages[slot / PAGE_SLOTS];
    int lane = slot % Kernels.BLOCK;
    int bit = 1 << (slot / Kernels.BLOCK);
    for (int p = 0; p < y.size(); p++) {
      page[y.index(p) * Kernels.BLOCK + lane] ^= bit;
    }
  }

  /** Adds the dot product of {@code x} and each row to its sum. */
  public void addDots(Features x, float[] sums, int limit) {
    if (!x.isBinary()) {
      addRealDots(x, sums);
      return;
    }
    for (int from = 0; from < x.size(); from += starts.length) {
      int count = Math.min(starts.length, x.size() - from);
      for (int i = 0; i < count; i++) {
        starts[i] = x.index(from + i) * Kernels.BLOCK;
      }
      for (int first = 0; first < limit; first += PAGE_SLOTS) {
        Kernels.active().countBits(pages[first / PAGE_SLOTS], starts, count, tallies);
        Kernels.active().addTallies(tallies, sums, first, Math.min(PAGE_SLOTS, limit - first));
      }
    }
  }

  private void addRealDots(Features x, float[] sums) {
    for (int p = 0; p < x.size(); p++) {
      for (int word = 0; word < pages.length * Kernels.BLOCK; word++) {
        int lane = word % Kernels.BLOCK;
        int page = word / Kernels.BLOCK;
        for (int rest = pages[page][x.index(p) * Kernels.BLOCK + lane];
            rest != 0;
            rest &= rest - 1) {
          int slot = page * PAGE_SLOTS + Integer.numberOfTrailingZeros(rest) * Kernels.BLOCK + lane;
          sums[slot] += (float) x.value(p);
        }
      }
    }
  }
}

package arknn.search;

import arknn.data.Bits;
import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * Hands out the places of a window, and knows the order in which they were taken. A row keeps its
 * slot until it leaves, so nothing is ever shifted; owners keep their own arrays by slot.
 */
public final class Slots {
  public static final int NONE = -1;
  private static final int FIRST_CAPACITY = 128;

  private final int maxCapacity;
  private long[] taken = {};
  private long[] arrivals = {};
  private int[] older = {};
  private int[] newer = {};
  private int oldest = NONE;
  private int newest = NONE;
  private int size;
  private int end;

  public Slots(long maxRows) {
    maxCapacity = Kernels.roundUp((int) Math.min(maxRows, 1 << 30));
    grow(Math.min(maxCapacity, FIRST_CAPACITY));
  }

  private void grow(int capacity) {
    taken = Arrays.copyOf(taken, Bits.words(capacity));
    arrivals = Arrays.copyOf(arrivals, capacity);
    older = Arrays.copyOf(older, capacity);
    newer = Arrays.copyOf(newer, capacity);
  }

  /** Takes the lowest free slot for the newest row. The capacity may grow. */
  public int take(long arrival) {
    if (size == capacity()) {
      grow((int) Math.min(maxCapacity, 2L * size));
    }
    int word = 0;
    while (taken[word] == -1) {
      word++;
    }
    int slot = 64 * word + Long.numberOfTrailingZeros(~taken[word]);
    Bits.set(taken, slot, true);
    arrivals[slot] = arrival;
    link(newest, slot);
    link(slot, NONE);
    size++;
    end = Math.max(end, slot + 1);
    return slot;
  }

  public void release(int slot) {
    Bits.set(taken, slot, false);
    link(older[slot], newer[slot]);
    size--;
    while (end > 0 && !Bits.get(taken, end - 1)) {
      end--;
    }
  }

  private void link(int first, int second) {
    if (first == NONE) {
      oldest = second;
    } else {
      newer[first] = second;
    }
    if (second == NONE) {
      newest = first;
    } else {
      older[second] = first;
    }
  }

  public int size() {
    return size;
  }

  /** The length that an array by slot needs; a multiple of the kernels' block. */
  public int capacity() {
    return arrivals.length;
  }

  /** The length that a kernel must cover to see every row. */
  public int limit() {
    return Kernels.roundUp(end);
  }

  public boolean isTaken(int slot) {
    return Bits.get(taken, slot);
  }

  public long arrival(int slot) {
    return arrivals[slot];
  }

  /** The oldest row's slot, or {@link #NONE}. */
  public int oldest() {
    return oldest;
  }

  /** The slot of the row that came next, or {@link #NONE}. */
  public int newer(int slot) {
    return newer[slot];
  }

  /** Every row's slot, oldest first. */
  public int[] inOrder() {
    int[] order = new int[size];
    for (int slot = oldest, i = 0; slot != NONE; slot = newer[slot]) {
      order[i++] = slot;
    }
    return order;
  }
}

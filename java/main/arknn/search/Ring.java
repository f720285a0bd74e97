package arknn.search;

import arknn.simd.Kernels;

/**
 * The slots of a first-in, first-out window. They fill from 0, so the first {@link #size} are in
 * use.
 */
public final class Ring {
  private static final int FIRST_CAPACITY = 1024;

  private final int limit;
  private int capacity;
  private int size;
  private int newest = -1;

  public Ring(int limit) {
    this.limit = Math.min(limit, 1 << 30);
    capacity = Kernels.roundUp(Math.min(limit, FIRST_CAPACITY));
  }

  /** Takes a slot for a new row: that of the oldest, if the ring is full. The capacity may grow. */
  public int advance() {
    newest = newest + 1 == limit ? 0 : newest + 1;
    size = Math.max(size, newest + 1);
    if (size > capacity) {
      capacity = Kernels.roundUp((int) Math.min(limit, 2L * capacity));
    }
    return newest;
  }

  public boolean isFull() {
    return size == limit;
  }

  public int size() {
    return size;
  }

  /** The length that an array by slot needs; a multiple of the kernels' block. */
  public int capacity() {
    return capacity;
  }

  /** The number of rows that came after the one in this slot. */
  public int age(int slot) {
    return slot <= newest ? newest - slot : newest - slot + size;
  }

  /** The slot of the row of this age, which is below {@link #size}. */
  public int slot(int age) {
    return age <= newest ? newest - age : newest - age + size;
  }
}

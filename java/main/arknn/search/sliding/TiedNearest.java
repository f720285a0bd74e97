package arknn.search.sliding;

import java.util.Arrays;

/** The k nearest of the rows offered, nearest first, and all that tie with the last of them. */
public final class TiedNearest {
  private static final int ROOM = 64;

  private final int k;
  private int[] slots = new int[ROOM];
  private double[] distances = new double[ROOM];
  private int size;

  public TiedNearest(int k) {
    this.k = k;
  }

  public int k() {
    return k;
  }

  /** Also gives back the room that a large tie took. */
  public void clear() {
    size = 0;
    if (slots.length > ROOM) {
      slots = new int[ROOM];
      distances = new double[ROOM];
    }
  }

  /** The greatest distance at which a row is still taken. */
  public double bound() {
    return size < k ? Double.POSITIVE_INFINITY : distances[k - 1];
  }

  public void offer(int slot, double distance) {
    if (distance > bound()) {
      return;
    }
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, 2 * size);
      distances = Arrays.copyOf(distances, 2 * size);
    }
    int at = size++;
    for (; at > 0 && distance < distances[at - 1]; at--) {
      slots[at] = slots[at - 1];
      distances[at] = distances[at - 1];
    }
    slots[at] = slot;
    distances[at] = distance;
    // All past the k-th were tied, so they stay or leave together.
    if (size > k && distances[k] > distances[k - 1]) {
      size = k;
    }
  }

  public int size() {
    return size;
  }

  public int slot(int rank) {
    return slots[rank];
  }

  public double distance(int rank) {
    return distances[rank];
  }
}

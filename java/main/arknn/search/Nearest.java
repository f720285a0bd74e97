package arknn.search;

import java.util.Arrays;

/**
 * Collects the k nearest of the rows offered, nearest first; of equal distances, the lower order
 * first.
 */
public final class Nearest {
  private static final int FIRST_ROOM = 32; // k may be far above any window's size.

  private final int k;
  private final boolean keepsTies;
  private int[] ids;
  private double[] distances;
  private long[] orders;
  private int size;

  public Nearest(int k) {
    this(k, false);
  }

  private Nearest(int k, boolean keepsTies) {
    this.k = k;
    this.keepsTies = keepsTies;
    allocate();
  }

  /** Also keeps every row that is as near as the k-th. */
  public static Nearest withTies(int k) {
    return new Nearest(k, true);
  }

  private void allocate() {
    ids = new int[Math.min(k, FIRST_ROOM)];
    distances = new double[ids.length];
    orders = new long[ids.length];
  }

  public int k() {
    return k;
  }

  /** Also gives back the room that a large tie took. */
  public void clear() {
    size = 0;
    if (keepsTies && ids.length > 2L * k + FIRST_ROOM) {
      allocate();
    }
  }

  public void offer(int id, double distance, long order) {
    if (size >= k) {
      if (keepsTies ? distance > distances[k - 1] : !precedes(distance, order, k - 1)) {
        return;
      }
      size -= keepsTies ? 0 : 1;
    }
    if (size == ids.length) {
      ids = Arrays.copyOf(ids, 2 * size);
      distances = Arrays.copyOf(distances, 2 * size);
      orders = Arrays.copyOf(orders, 2 * size);
    }
    int at = size++;
    for (; at > 0 && precedes(distance, order, at - 1); at--) {
      ids[at] = ids[at - 1];
      distances[at] = distances[at - 1];
      orders[at] = orders[at - 1];
    }
    ids[at] = id;
    distances[at] = distance;
    orders[at] = order;
    // All rows past the k-th were tied, so they stay or leave together.
    if (size > k && distances[k] > distances[k - 1]) {
      size = k;
    }
  }

  private boolean precedes(double distance, long order, int rank) {
    return distance < distances[rank] || (distance == distances[rank] && order < orders[rank]);
  }

  public int size() {
    return size;
  }

  public int id(int rank) {
    return ids[rank];
  }

  public double distance(int rank) {
    return distances[rank];
  }
}

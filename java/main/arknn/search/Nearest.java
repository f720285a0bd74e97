package arknn.search;

import java.util.Arrays;

/** The k nearest of the rows offered, nearest first; of equal distances, the lower order first. */
public final class Nearest {
  private final int k;
  private int[] ids;
  private double[] distances;
  private long[] orders;
  private int size;

  public Nearest(int k) {
    this.k = k;
    int room = Math.min(k, 32); // k may be far above any window's size.
    ids = new int[room];
    distances = new double[room];
    orders = new long[room];
  }

  public int k() {
    return k;
  }

  public void clear() {
    size = 0;
  }

  public void offer(int id, double distance, long order) {
    if (size == k) {
      if (!precedes(distance, order, k - 1)) {
        return;
      }
      size--;
    } else if (size == ids.length) {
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

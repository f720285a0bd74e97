package arknn.search.linked;

import java.util.Arrays;

/** The k most similar of the rows offered, nearest first; of equals, the newer first. */
public final class Neighbours {
  /** Rows that have less in common than this are no neighbours. */
  static final float LEAST_SIMILARITY = 0.01f;

  private final int k;
  private long[] keys = new long[16]; // A similarity above the complement of an age.
  private int size;
  private float floor = LEAST_SIMILARITY;

  Neighbours(int k) {
    this.k = k;
  }

  int k() {
    return k;
  }

  void clear() {
    size = 0;
    floor = LEAST_SIMILARITY;
  }

  /** No row below this similarity can enter. */
  float floor() {
    return floor;
  }

  /** Takes a row that is at least as similar as the {@link #floor}. */
  void offer(int age, float similarity) {
    long key = (long) Float.floatToRawIntBits(similarity) << 32 | (~age & 0xffffffffL);
    if (size == k) {
      if (key < keys[k - 1]) {
        return;
      }
      size--;
    } else if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
    }
    int at = size++;
    for (; at > 0 && keys[at - 1] < key; at--) {
      keys[at] = keys[at - 1];
    }
    keys[at] = key;
    if (size == k) {
      floor = similarity(k - 1);
    }
  }

  public int size() {
    return size;
  }

  public int age(int rank) {
    return ~(int) keys[rank];
  }

  public float similarity(int rank) {
    return Float.intBitsToFloat((int) (keys[rank] >>> 32));
  }
}

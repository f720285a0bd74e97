package arknn.learn.plus;

import arknn.state.Archive;
import java.util.Arrays;

/**
 * Numbers keys from 0 in the order in which they are added, so that arrays by number stay small.
 */
final class Numbering {
  static final int ABSENT = -1;

  private long[] keys = new long[4];

  // Each holds a number plus one, or 0. Small keys, as features mostly are, are their own position.
  private int[] small = new int[8];
  private int[] hashed = new int[8];
  private int size;

  int size() {
    return size;
  }

  long key(int number) {
    return keys[number];
  }

  /** The key's number, or {@link #ABSENT}. */
  int find(long key) {
    return (isSmall(key) ? small[(int) key] : hashed[position(key)]) - 1;
  }

  private boolean isSmall(long key) {
    return key >= 0 && key < small.length;
  }

  private int position(long key) {
    int mask = hashed.length - 1;
    int at = (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
    while (hashed[at] != 0 && keys[hashed[at] - 1] != key) {
      at = (at + 1) & mask;
    }
    return at;
  }

  /** The key's number, which is the next one if the key is new. */
  int add(long key) {
    int found = find(key);
    if (found != ABSENT) {
      return found;
    }
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      small = new int[4 * size];
      hashed = new int[4 * size];
      for (int number = 0; number < size; number++) {
        enter(number);
      }
    }
    keys[size] = key;
    enter(size);
    return size++;
  }

  private void enter(int number) {
    if (isSmall(keys[number])) {
      small[(int) keys[number]] = number + 1;
    } else {
      hashed[position(keys[number])] = number + 1;
    }
  }

  /** Loading needs it empty. */
  void persist(Archive archive) {
    long[] saved = archive.longs(Arrays.copyOf(keys, size));
    for (int i = 0; archive.isLoading() && i < saved.length; i++) {
      add(saved[i]);
    }
  }
}

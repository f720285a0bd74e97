package arknn.learn.plus;

import arknn.state.Archive;
import java.util.Arrays;

/**
 * Numbers keys from 0 in the order in which they are added, so that arrays by number stay small.
 */
final class Numbering {
  static final int ABSENT = -1;

  private long[] keys = new long[4];
  private int[] table = new int[8]; // Open addressing; a number plus one, or 0 if free.
  private int size;

  int size() {
    return size;
  }

  long key(int number) {
    return keys[number];
  }

  /** The key's number, or {@link #ABSENT}. */
  int find(long key) {
    // Keys that came in order from 0, as those of a dense row do, are their own numbers.
    if (key >= 0 && key < size && keys[(int) key] == key) {
      return (int) key;
    }
    return table[position(key)] - 1;
  }

  private int position(long key) {
    int mask = table.length - 1;
    int at = (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
    while (table[at] != 0 && keys[table[at] - 1] != key) {
      at = (at + 1) & mask;
    }
    return at;
  }

  /** The key's number, which is the next one if the key is new. */
  int add(long key) {
    int at = position(key);
    if (table[at] != 0) {
      return table[at] - 1;
    }
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      table = new int[4 * size];
      for (int number = 0; number < size; number++) {
        table[position(keys[number])] = number + 1;
      }
      at = position(key);
    }
    keys[size] = key;
    table[at] = ++size;
    return size - 1;
  }

  /** Loading needs it empty. */
  void persist(Archive archive) {
    long[] saved = archive.longs(Arrays.copyOf(keys, size));
    for (int i = 0; archive.isLoading() && i < saved.length; i++) {
      add(saved[i]);
    }
  }
}

package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.state.Archive;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Numbers the terms, such as a word in a column, in the order of their arrival. It is a hash table
 * in a few flat arrays, so a term is found without making a string, and costs about 45 bytes.
 */
final class Vocabulary {
  private static final int NUMBER_BITS = 24;
  private static final long NUMBER = (1 << NUMBER_BITS) - 1;

  private int size;
  private int[] owners = new int[8];
  private int[] starts = new int[9];
  private char[] letters = new char[32];
  private long[] slots = new long[16]; // Part of a term's hash above its number plus 1; or 0.

  int size() {
    return size;
  }

  int owner(int term) {
    return owners[term];
  }

  String text(int term) {
    return new String(letters, starts[term], starts[term + 1] - starts[term]);
  }

  static long hash(int owner, char[] text, int from, int to) {
    long hash = owner + 1L;
    for (int i = from; i < to; i++) {
      hash = hash * 0x9E3779B97F4A7C15L + text[i];
    }
    hash = (hash ^ hash >>> 32) * 0xBF58476D1CE4E5B9L;
    return hash ^ hash >>> 32;
  }

  /**
   * The number of the term that has this owner and the first letters of the text, or -1. It goes by
   * the hash alone, which spares three cache misses, and errs for about one new term in 10^12.
   */
  int find(int owner, char[] text, int length) {
    long hash = hash(owner, text, 0, length);
    int mask = slots.length - 1;
    int slot = (int) hash & mask;
    while (slots[slot] != 0 && (slots[slot] ^ hash) >>> NUMBER_BITS != 0) {
      slot = (slot + 1) & mask;
    }
    return (int) (slots[slot] & NUMBER) - 1;
  }

  /** Adds a term that is not there yet, and returns its number. */
  int add(int owner, char[] text, int length) {
    if (size == NUMBER) {
      throw new BadInputException("there are more features than the limit of " + NUMBER);
    }
    if (size == owners.length) {
      owners = Arrays.copyOf(owners, size + size / 2 + 8);
      starts = Arrays.copyOf(starts, owners.length + 1);
    }
    int end = starts[size] + length;
    if (end > letters.length) {
      letters = Arrays.copyOf(letters, end + end / 2);
    }
    System.arraycopy(text, 0, letters, starts[size], length);
    owners[size] = owner;
    starts[++size] = end;
    if (2 * size > slots.length) {
      rehash();
    } else {
      enter(size - 1);
    }
    return size - 1;
  }

  /** Drops the later terms. Taken out last first, they leave no gap in any other's probe. */
  void truncate(int kept) {
    for (; size > kept; size--) {
      slots[slotHolding(size, hash(size - 1))] = 0;
    }
  }

  private long hash(int term) {
    return hash(owners[term], letters, starts[term], starts[term + 1]);
  }

  private void enter(int term) {
    long hash = hash(term);
    slots[slotHolding(0, hash)] = (hash & ~NUMBER) | (term + 1);
  }

  /** The first slot on a hash's probe that has this in its number's place. */
  private int slotHolding(int content, long hash) {
    int mask = slots.length - 1;
    int slot = (int) hash & mask;
    while ((slots[slot] & NUMBER) != content) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void rehash() {
    slots = new long[4 * Integer.highestOneBit(size + 4)];
    for (int term = 0; term < size; term++) {
      enter(term);
    }
  }

  void persist(Archive archive) {
    ByteBuffer text = ByteBuffer.allocate(Character.BYTES * starts[size]);
    text.asCharBuffer().put(letters, 0, starts[size]);
    int[] savedOwners = archive.ints(Arrays.copyOf(owners, size));
    int[] savedStarts = archive.ints(Arrays.copyOf(starts, size + 1));
    byte[] savedText = archive.bytes(text.array());
    if (archive.isLoading()) {
      owners = savedOwners;
      starts = savedStarts;
      size = owners.length;
      letters = new char[savedText.length / Character.BYTES];
      ByteBuffer.wrap(savedText).asCharBuffer().get(letters);
      rehash();
    }
  }
}

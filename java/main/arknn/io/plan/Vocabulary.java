package arknn.io.plan;

import arknn.state.Archive;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Numbers the terms, such as a word in a column, in the order of their arrival. It is a hash table
 * in a few flat arrays, so a term is found without making a string, and costs about 30 bytes.
 */
final class Vocabulary {
  private int size;
  private int[] owners = new int[8];
  private int[] starts = new int[9];
  private char[] letters = new char[32];
  private int[] slots = new int[16]; // A term's number plus 1, or 0.

  int size() {
    return size;
  }

  int owner(int term) {
    return owners[term];
  }

  String text(int term) {
    return new String(letters, starts[term], starts[term + 1] - starts[term]);
  }

  static int hash(int owner, char[] text, int from, int to) {
    int hash = owner;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + text[i];
    }
    hash *= 0x9E3779B9;
    return hash ^ (hash >>> 15);
  }

  /** The number of the term that has this owner and the first letters of the text, or -1. */
  int find(int owner, char[] text, int length) {
    int mask = slots.length - 1;
    for (int slot = hash(owner, text, 0, length) & mask; ; slot = (slot + 1) & mask) {
      int term = slots[slot] - 1;
      if (term < 0 || (owners[term] == owner && spells(term, text, length))) {
        return term;
      }
    }
  }

  /** On words this short, a plain loop beats Arrays.equals. */
  private boolean spells(int term, char[] text, int length) {
    int start = starts[term];
    if (starts[term + 1] - start != length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (letters[start + i] != text[i]) {
        return false;
      }
    }
    return true;
  }

  /** Adds a term that is not there yet, and returns its number. */
  int add(int owner, char[] text, int length) {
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
      slots[slotHolding(0, size - 1)] = size;
    }
    return size - 1;
  }

  /** Drops the later terms. Taken out last first, they leave no gap in any other's probe. */
  void truncate(int kept) {
    for (; size > kept; size--) {
      slots[slotHolding(size, size - 1)] = 0;
    }
  }

  /** The first slot with that content on a term's probe. */
  private int slotHolding(int content, int term) {
    int mask = slots.length - 1;
    int slot = hash(owners[term], letters, starts[term], starts[term + 1]) & mask;
    while (slots[slot] != content) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void rehash() {
    slots = new int[4 * Integer.highestOneBit(size + 4)];
    for (int term = 0; term < size; term++) {
      slots[slotHolding(0, term)] = term + 1;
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

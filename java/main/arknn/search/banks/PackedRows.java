package arknn.search.banks;

import arknn.data.Bits;
import arknn.data.Features;

/**
 * Binary rows, 64 features to a word, in a column for each word; a query reads only the words it
 * has. {@link arknn.search.BitIndex} is faster, but takes 512 slots at least, and a bank has few.
 */
final class PackedRows {
  private final long[][] columns;
  private final int[] counts;

  PackedRows(int featureCount, int capacity) {
    columns = new long[Bits.words(featureCount)][capacity];
    counts = new int[capacity];
  }

  void put(int slot, Features y) {
    for (long[] column : columns) {
      column[slot] = 0;
    }
    for (int p = 0; p < y.size(); p++) {
      columns[y.index(p) >>> 6][slot] |= 1L << y.index(p);
    }
  }

  /** Adds the number of features that each row shares with the query. */
  void addDots(long[] query, float[] dots, int size) {
    for (int word = 0; word < columns.length; word++) {
      if (query[word] != 0) {
        count(columns[word], query[word], size);
      }
    }
    for (int slot = 0; slot < size; slot++) {
      dots[slot] += (float) counts[slot];
      counts[slot] = 0;
    }
  }

  private void count(long[] column, long word, int size) {
    for (int slot = 0; slot < size; slot++) {
      counts[slot] += Long.bitCount(column[slot] & word);
    }
  }
}

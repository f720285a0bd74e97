package arknn.learn.adjusting;

import arknn.data.Bits;
import arknn.state.Archive;
import java.util.Arrays;

/** For each label, the k among 1, 3, 5 and 7 that has missed least over the last rows. */
final class LabelKs {
  static final int CANDIDATES = 4;

  private final int labelCount;
  private final int words;
  private final int historySize;
  private long[] history = {}; // A ring: for each row and candidate, the labels that it missed.
  private long recorded;
  private final int[] misses;

  // k = 1 + 2 * (twos + 2 * fours), with one bit for each label.
  private final long[] twos;
  private final long[] fours;

  LabelKs(int labelCount, int historySize) {
    this.labelCount = labelCount;
    this.historySize = historySize;
    words = Bits.words(labelCount);
    misses = new int[CANDIDATES * labelCount];
    twos = new long[words];
    fours = new long[words];
    Arrays.fill(twos, -1);
  }

  /** The labels of a word whose k is 3 or 7. */
  long twos(int word) {
    return twos[word];
  }

  /** The labels of a word whose k is 5 or 7. */
  long fours(int word) {
    return fours[word];
  }

  /** Takes the labels that each candidate missed on a row, at {@code CANDIDATES * word + c}. */
  void record(long[] missed) {
    int at = Math.multiplyExact((int) (recorded % historySize), missed.length);
    if (at == history.length) {
      int rows = (int) Math.min(historySize, 2 * recorded + 16);
      history = Arrays.copyOf(history, Math.multiplyExact(rows, missed.length));
    }
    if (recorded++ == 0) {
      Arrays.fill(twos, 0);
    }
    for (int word = 0; word < words; word++) {
      long changed = 0;
      for (int c = 0, i = CANDIDATES * word; c < CANDIDATES; c++, i++) {
        count(word, c, missed[i] & ~history[at + i], 1);
        count(word, c, history[at + i] & ~missed[i], -1);
        changed |= history[at + i] ^ missed[i];
        history[at + i] = missed[i];
      }
      for (; changed != 0; changed &= changed - 1) {
        choose(64 * word + Long.numberOfTrailingZeros(changed));
      }
    }
  }

  private void count(int word, int candidate, long labels, int change) {
    for (long rest = labels; rest != 0; rest &= rest - 1) {
      misses[CANDIDATES * (64 * word + Long.numberOfTrailingZeros(rest)) + candidate] += change;
    }
  }

  private void choose(int label) {
    int best = 0;
    for (int c = 1; c < CANDIDATES; c++) {
      best = misses[CANDIDATES * label + c] < misses[CANDIDATES * label + best] ? c : best;
    }
    Bits.set(twos, label, (best & 1) != 0);
    Bits.set(fours, label, (best & 2) != 0);
  }

  void persist(Archive archive) {
    recorded = archive.int64(recorded);
    history = archive.longs(history);
    if (archive.isLoading() && recorded > 0) {
      for (int i = 0; i < history.length; i++) {
        count(i / CANDIDATES % words, i % CANDIDATES, history[i], 1);
      }
      for (int label = 0; label < labelCount; label++) {
        choose(label);
      }
    }
  }
}

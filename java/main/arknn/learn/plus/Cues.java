package arknn.learn.plus;

import arknn.search.linked.Point;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * For each label, the one word or other sparse column of a row that has most often meant it. One
 * telling word is lost in a cosine, and a linear model is slow to trust it. Each column counts only
 * its few commonest labels, by Misra and Gries's method.
 */
final class Cues {
  private static final int KEPT = 7;
  private static final float DOUBT = 2;
  private static final float LEAST_SHARE = 0.02f;
  private static final float NOMINATION = 2;
  private static final int COUNT_BITS = 10;
  private static final int MOST_ROWS = (1 << COUNT_BITS) - 1;

  // For each column, its number of rows; then its labels, commonest first, each above its count.
  private int[] table = {};

  private float[] best = {};
  private int[] found = {};
  private int foundCount;

  @SuppressWarnings(
      "UnusedVariable") // It keeps the loop that only reads from being optimised away.
  private int fetched;

  void widen(int columnCount, int labelCount) {
    if ((KEPT + 1) * columnCount > table.length) {
      table = Arrays.copyOf(table, (KEPT + 1) * (columnCount + columnCount / 2));
    }
    if (labelCount > best.length) {
      best = Arrays.copyOf(best, 2 * labelCount);
      found = Arrays.copyOf(found, best.length + 1);
    }
  }

  void read(Point x) {
    for (int i = 0; i < foundCount; i++) {
      best[found[i]] = 0;
    }
    foundCount = 0;
    // A loop that only reads the counts lets their cache misses overlap.
    for (int p = 0; p < x.size; p++) {
      fetched += table[(KEPT + 1) * x.columns[p] + 1];
    }
    for (int p = 0; p < x.size; p++) {
      int start = (KEPT + 1) * x.columns[p];
      float perRow = 1 / (table[start] + DOUBT);
      for (int at = start + 1; at <= start + KEPT; at++) {
        float share = (table[at] & MOST_ROWS) * perRow;
        if (share < LEAST_SHARE) {
          break;
        }
        int label = table[at] >>> COUNT_BITS;
        found[foundCount] = label;
        foundCount += best[label] == 0 ? 1 : 0;
        best[label] = Math.max(best[label], share);
      }
    }
  }

  /** The root of the share of its best cue's rows that had the label. */
  float strength(int label) {
    return Curves.sqrt(best[label]);
  }

  void nominate(Question question) {
    for (int i = 0; i < foundCount; i++) {
      question.nominate(found[i], NOMINATION * best[found[i]]);
    }
  }

  void learn(Point x, Labelset truth) {
    for (int p = 0; p < x.size; p++) {
      int start = (KEPT + 1) * x.columns[p];
      if (table[start] == MOST_ROWS) {
        halve(start);
      }
      table[start]++;
      for (int label : truth.members) {
        count(start, label);
      }
    }
  }

  private void count(int start, int label) {
    int at = position(start, label);
    int entry = table[at] >>> COUNT_BITS == label ? table[at] + 1 : label << COUNT_BITS | 1;
    if (table[at] >>> COUNT_BITS != label && (table[at] & MOST_ROWS) > 1) {
      table[at]--;
      return;
    }
    for (; at > start + 1 && (table[at - 1] & MOST_ROWS) <= (entry & MOST_ROWS); at--) {
      table[at] = table[at - 1];
    }
    table[at] = entry;
  }

  /** Where a column has the label; or else its last entry. */
  private int position(int start, int label) {
    int at = start + 1;
    while (at < start + KEPT && table[at] >>> COUNT_BITS != label) {
      at++;
    }
    return at;
  }

  /** Takes a row out of the counts. */
  void unlearn(Point x, Labelset truth) {
    for (int p = 0; p < x.size; p++) {
      int start = (KEPT + 1) * x.columns[p];
      for (int label : truth.members) {
        int at = position(start, label);
        if (table[at] >>> COUNT_BITS == label && (table[at] & MOST_ROWS) > 0) {
          int entry = table[at] - 1;
          for (; at < start + KEPT && (table[at + 1] & MOST_ROWS) > (entry & MOST_ROWS); at++) {
            table[at] = table[at + 1];
          }
          table[at] = entry;
        }
      }
      table[start] = Math.max(table[start] - 1, table[start + 1] & MOST_ROWS);
    }
  }

  /** Lets all that was counted so far count half. */
  void age() {
    for (int start = 0; start < table.length; start += KEPT + 1) {
      halve(start);
    }
  }

  private void halve(int start) {
    for (int at = start; at <= start + KEPT; at++) {
      table[at] -= ((table[at] & MOST_ROWS) + 1) / 2;
    }
  }

  /** Keeps only these columns, numbered anew in this order. */
  void keepOnly(int[] columns) {
    int[] old = table;
    table = new int[(KEPT + 1) * columns.length];
    for (int column = 0; column < columns.length; column++) {
      System.arraycopy(old, (KEPT + 1) * columns[column], table, (KEPT + 1) * column, KEPT + 1);
    }
  }

  void persist(Archive archive) {
    table = archive.ints(table);
  }
}

package arknn.learn;

import arknn.data.Bits;
import arknn.data.Forecast;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.NeighbourOrder;

/** Counts, for each label, the voters that have it. It costs time only for the labels they have. */
public final class LabelCounts {
  private final int[] counts;
  private final long[] held;
  private final long[] majority;
  private int voters;

  public LabelCounts(int labelCount) {
    counts = new int[labelCount];
    held = new long[Bits.words(labelCount)];
    majority = new long[held.length];
  }

  public void clear() {
    for (int word = 0; word < held.length; word++) {
      for (long rest = held[word]; rest != 0; rest &= rest - 1) {
        counts[64 * word + Long.numberOfTrailingZeros(rest)] = 0;
      }
      held[word] = 0;
    }
    voters = 0;
  }

  /** Adds the row in a slot as a voter. */
  public void add(DistanceWindow rows, int slot) {
    for (int word = 0; word < held.length; word++) {
      count(word, rows.labelsIn(slot, word));
    }
    voters++;
  }

  /** Adds a voter whose labels are a {@link Bits} set. */
  public void add(long[] labels) {
    for (int word = 0; word < held.length; word++) {
      count(word, labels[word]);
    }
    voters++;
  }

  private void count(int word, long labels) {
    held[word] |= labels;
    for (long rest = labels; rest != 0; rest &= rest - 1) {
      counts[64 * word + Long.numberOfTrailingZeros(rest)]++;
    }
  }

  /** Starts again with the {@code k} nearest of a window's rows. */
  public void poll(DistanceWindow rows, NeighbourOrder ranking, int k) {
    clear();
    for (int rank = 0; rank < Math.min(k, ranking.size()); rank++) {
      add(rows, rows.slot(ranking.position(rank)));
    }
  }

  public int voters() {
    return voters;
  }

  public int of(int label) {
    return counts[label];
  }

  /** The labels that some voter has. The caller must not change the set. */
  public long[] held() {
    return held;
  }

  /** The labels that at least half of the voters have; overwritten by the next call. */
  public long[] majority() {
    return halfOf(voters);
  }

  /** The labels that have at least half of so many votes; overwritten by the next call. */
  public long[] halfOf(int votes) {
    for (int word = 0; word < held.length; word++) {
      long won = 0;
      for (long rest = held[word]; rest != 0; rest &= rest - 1) {
        int count = counts[64 * word + Long.numberOfTrailingZeros(rest)];
        won |= Long.lowestOneBit(rest) & ((votes - 2L * count - 1) >> 63);
      }
      majority[word] = won;
    }
    return majority;
  }

  /** Overwrites {@code out} with the share of the voters that have each label. */
  public void shares(Forecast out) {
    out.clear();
    for (int label = Bits.next(held, 0); label >= 0; label = Bits.next(held, label + 1)) {
      out.set(label, counts[label] / (double) voters);
    }
  }
}

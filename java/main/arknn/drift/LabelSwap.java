package arknn.drift;

import arknn.data.Bits;
import arknn.data.Labels;
import arknn.data.Row;
import java.util.List;
import java.util.Random;

/** Labels or classes trade places, so the same features mean something else. */
public final class LabelSwap extends LabelDrift {
  private final double share;
  private Permutation latest = Permutation.IDENTITY;

  /** That share of the labels so far takes part. */
  public LabelSwap(double share) {
    this.share = share;
  }

  @Override
  public Concept next(Random random) {
    List<Integer> seen = seenLabels();
    latest = latest.stirred(seen, share, random);
    Permutation swap = latest;
    int bound = seen.get(seen.size() - 1) + 1;
    return row -> row.labels().isUnknown() ? row : swapped(row, swap, bound);
  }

  private static Row swapped(Row row, Permutation swap, int bound) {
    Labels labels = row.labels();
    long[] present = emptySet(row, bound);
    long[] missing = emptySet(row, bound);
    for (int word = 0; word < labels.present().length; word++) {
      move(labels.present()[word], word, swap, present);
      move(labels.missingWord(word), word, swap, missing);
    }
    return relabelled(row, bound, present, missing);
  }

  private static void move(long labels, int word, Permutation swap, long[] into) {
    for (long rest = labels; rest != 0; rest &= rest - 1) {
      Bits.set(into, swap.of(64 * word + Long.numberOfTrailingZeros(rest)), true);
    }
  }
}

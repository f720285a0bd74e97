package arknn.learn.adjusting;

import arknn.data.Labels;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.QueryOrder;
import java.util.BitSet;

/**
 * Finds the old rows that contradict the short memory: those that are as near to one of its rows as
 * that row's own like-minded neighbours, but differ from it. As in the authors' code, only label 0
 * is compared.
 */
final class MemoryCleaner {
  private final DistanceWindow recent;
  private final int k;
  private final QueryOrder suspects = QueryOrder.olderFirst();
  private final QueryOrder witnesses = QueryOrder.olderFirst();

  MemoryCleaner(DistanceWindow recent, int k) {
    this.recent = recent;
    this.k = k;
  }

  /** Removes from {@code old} the rows that contradict the newest row of the short memory. */
  void cleanByNewest(DistanceWindow old) {
    if (recent.size() > k) {
      BitSet gone = new BitSet();
      judge(recent.size() - 1, 0, old, old.size(), gone);
      for (int position = gone.length(); (position = gone.previousSetBit(position - 1)) >= 0; ) {
        old.remove(position, 1);
      }
    }
  }

  /** Which of the oldest {@code count} rows of the short memory contradict the others. */
  BitSet contradicting(int count) {
    BitSet gone = new BitSet();
    for (int position = count; recent.size() - count > k && position < recent.size(); position++) {
      judge(position, count, recent, count, gone);
    }
    return gone;
  }

  /**
   * Adds to {@code gone} those of the first {@code count} rows of {@code old} that contradict a row
   * of the short memory, which starts at {@code start}.
   */
  private void judge(int position, int start, DistanceWindow old, int count, BitSet gone) {
    boolean label = recent.row(position).labels().has(0);
    if (!anyDiffers(old, count, gone, label)) {
      return;
    }
    suspects.rank(old, recent.row(position).features(), 0, count);
    double radius = Double.NaN;
    for (int rank = 0, seen = 0; rank < count && seen < k; rank++) {
      int suspect = suspects.position(rank);
      if (gone.get(suspect)) {
        continue;
      }
      seen++;
      if (old.row(suspect).labels().has(0) != label) {
        radius = Double.isNaN(radius) ? radius(position, start) : radius;
        gone.set(suspect, suspects.distance(rank) <= radius);
      }
    }
  }

  private static boolean anyDiffers(DistanceWindow old, int count, BitSet gone, boolean label) {
    for (int position = 0; position < count; position++) {
      if (old.row(position).labels().has(0) != label && !gone.get(position)) {
        return true;
      }
    }
    return false;
  }

  /** The distance to the farthest of a row's k neighbours that agrees with it on a label, or -1. */
  private double radius(int position, int start) {
    Labels labels = recent.row(position).labels();
    witnesses.rank(recent, recent.row(position).features(), start, recent.size());
    double radius = -1;
    for (int rank = 0, seen = 0; seen < k; rank++) {
      int witness = witnesses.position(rank);
      if (witness != position) {
        seen++;
        long[] other = recent.row(witness).labels().present();
        if (RowScore.HAMMING_SCORE.of(other, labels.present(), labels.count()) > 0) {
          radius = witnesses.distance(rank);
        }
      }
    }
    return radius;
  }
}

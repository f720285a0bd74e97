package arknn.search.sliding;

import static arknn.simd.CodeKernels.BITS;
import static arknn.simd.CodeKernels.PER_WORD;
import static arknn.simd.CodeKernels.TOP;

import arknn.search.Shortlist;
import arknn.simd.CodeKernels;
import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * Narrows a {@link ColumnWindow} to the rows that can be nearest, from each value's place in its
 * range rounded to ten bits. A full search waits on memory, and these codes take a sixth of it.
 */
final class CodeFilter {
  /** What {@link #select} returns when the exact formula on whole columns is the quicker way. */
  static final int ALL = -1;

  private static final int GROUPS = 2 * Kernels.BLOCK;
  private static final int LISTED_SHARE = 8; // Past one row in this many, a full pass is quicker.

  private final int[][] words;
  private final int[] query;
  private final float[] maxima = new float[GROUPS];
  private float[] scores = {}; // Each slot's squared distance in codes, negated.
  private int[] sums = {};
  private int[] slots = {};
  // Bagging asks about a row again once it is stored, when most often only its own score is new.
  private boolean scoresHold;

  CodeFilter(int width) {
    words = new int[(width + PER_WORD - 1) / PER_WORD][0];
    query = new int[PER_WORD * words.length];
  }

  void grow(int capacity) {
    Arrays.setAll(words, w -> Arrays.copyOf(words[w], capacity));
    slots = new int[capacity / LISTED_SHARE];
    scoresHold = false;
    scores = new float[capacity];
    sums = new int[capacity];
  }

  /** Codes a column's values in the slots {@code from} up to {@code to}. */
  void encode(int column, double[] values, double low, double scale, int from, int to) {
    int[] word = words[column / PER_WORD];
    int shift = BITS * (column % PER_WORD);
    int others = ~(TOP << shift);
    for (int slot = from; slot < to; slot++) {
      int code = (int) ((values[slot] - low) * scale * TOP + 0.5);
      word[slot] = (word[slot] & others) | (code << shift);
    }
    scoresHold &= to == from + 1 && ((word[from] >> shift) & TOP) == query[column];
    scores[from] = 0;
  }

  /**
   * Lists the slots below {@code size} that can be among the k nearest to {@code z}, ties included.
   * Returns their number, or {@link #ALL}.
   */
  int select(double[] z, double[] lows, double[] scales, int size, int k) {
    if (k > Math.min(GROUPS, size / LISTED_SHARE) || !encodeQuery(z, lows, scales)) {
      return ALL;
    }
    int limit = Kernels.roundUp(size);
    if (!scoresHold) {
      score(size, limit);
    }
    // At least k rows are as near as the k-th best of the groups' best.
    Kernels.active().foldMax(scores, limit, maxima, GROUPS);
    double kth = Math.sqrt(-Kernels.active().kthHighest(maxima, GROUPS, k));
    // Each difference is off by 1 at most, so a distance by the root of the width; floats add 1.
    double radius = kth + 2 * Math.sqrt(z.length) + 1;
    return collect(size, (float) (-radius * radius));
  }

  private int collect(int size, float bound) {
    int count = 0;
    for (int slot = 0; slot < size; slot++) {
      if (scores[slot] >= bound) {
        if (count == slots.length) {
          return ALL;
        }
        slots[count++] = slot;
      }
    }
    return count;
  }

  /** False if the query lies so far outside the ranges that a sum could overflow. */
  private boolean encodeQuery(double[] z, double[] lows, double[] scales) {
    double farthest = 0;
    for (int c = 0; c < z.length; c++) {
      double code = Math.rint((z[c] - lows[c]) * scales[c] * TOP);
      double reach = Math.abs(code - TOP / 2.0) + TOP / 2.0;
      farthest += reach * reach;
      scoresHold &= query[c] == code;
      query[c] = (int) code;
    }
    return farthest < Integer.MAX_VALUE;
  }

  private void score(int size, int limit) {
    Arrays.fill(sums, 0, limit, 0);
    for (int w = 0; w < words.length; w++) {
      CodeKernels.active().addSquares(words[w], query, PER_WORD * w, sums, limit);
    }
    for (int slot = 0; slot < size; slot++) {
      scores[slot] = (float) -sums[slot];
    }
    Arrays.fill(scores, size, scores.length, Shortlist.ABSENT);
    scoresHold = true;
  }

  int slot(int i) {
    return slots[i];
  }
}

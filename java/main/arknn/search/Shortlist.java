package arknn.search;

import arknn.simd.Kernels;
import java.util.Arrays;

/** Finds the slots that can be among the best k, given scores that are only nearly right. */
public final class Shortlist {
  /** The score of a slot that must not be listed. */
  public static final float ABSENT = Float.NEGATIVE_INFINITY;

  private static final float LOWEST_SCORE = -1e38f;

  private int[] slots = {};
  private float[] maxima = {};
  private float[] best = {};
  private int size;

  /** Lists each slot whose score is within twice {@code error} of the k-th highest. */
  public void select(float[] scores, int limit, int k, double error) {
    if (slots.length <= limit) {
      slots = new int[scores.length + 1];
    }
    int rank = Math.min(k, limit + 1);
    if (best.length != rank) {
      best = new float[rank];
      maxima = new float[Kernels.roundUp(2 * rank)];
    }
    // The k-th highest of the groups' maxima is cheap, and seldom far below that of all scores.
    Kernels.active().foldMax(scores, limit, maxima, maxima.length);
    float floor = Kernels.active().kthHighest(maxima, maxima.length, rank);
    selectFrom(scores, limit, floor, error);
    if (size > rank) {
      tighten(scores, error);
    }
  }

  /** After a {@link #select}, lists each slot whose score is within twice the error of a floor. */
  public void selectFrom(float[] scores, int limit, double floor, double error) {
    size = Kernels.active().collectAtLeast(scores, limit, bound(floor, error), slots);
  }

  private void tighten(float[] scores, double error) {
    Arrays.fill(best, ABSENT);
    for (int i = 0; i < size; i++) {
      keepIfHigh(scores[slots[i]]);
    }
    float bound = bound(best[best.length - 1], error);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      slots[kept] = slots[i];
      kept += scores[slots[i]] >= bound ? 1 : 0;
    }
    size = kept;
  }

  private void keepIfHigh(float score) {
    int at = best.length - 1;
    if (score > best[at]) {
      for (; at > 0 && score > best[at - 1]; at--) {
        best[at] = best[at - 1];
      }
      best[at] = score;
    }
  }

  private static float bound(double kth, double error) {
    float bound = Math.nextDown((float) (kth - 2 * error));
    return bound > LOWEST_SCORE ? bound : LOWEST_SCORE;
  }

  public int size() {
    return size;
  }

  public int slot(int i) {
    return slots[i];
  }
}

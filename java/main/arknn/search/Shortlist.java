package arknn.search;

import arknn.simd.Kernels;
import java.util.Arrays;

/** Finds the slots that can be among the best k, given scores that are only nearly right. */
public final class Shortlist {
  /** The score of a slot that must not be listed. */
  public static final float ABSENT = Float.NEGATIVE_INFINITY;

  private static final float LOWEST_SCORE = -1e38f;

  /** Many scores are first folded into this many maxima, so that they are read only once. */
  private static final int FOLD = 1024;

  private int[] slots = {};
  private float[] folded = {};
  private int[] groups = {};
  private float[] maxima = {};
  private float[] best = {};
  private int size;

  /** Lists each slot whose score is within twice {@code error} of the k-th highest. */
  public void select(float[] scores, int limit, int k, double error) {
    selectAbout(scores, limit, k, error, LOWEST_SCORE);
    if (size > k) {
      tighten(scores, k, error);
    }
  }

  /** As {@link #select}, but it may list a few slots more, and lists none below {@code least}. */
  public void selectAbout(float[] scores, int limit, int k, double error, float least) {
    if (slots.length <= limit) {
      slots = new int[scores.length + 1];
    }
    int rank = Math.min(k, limit + 1);
    Kernels kernels = Kernels.active();
    if (limit < 4 * FOLD || rank > FOLD / 8) {
      float bound = bound(kthMaximum(scores, limit, rank), error, least);
      size = kernels.collectAtLeast(scores, limit, bound, slots);
      return;
    }
    if (folded.length == 0) {
      folded = new float[FOLD];
      groups = new int[FOLD + 1];
    }
    kernels.foldMax(scores, limit, folded, FOLD);
    float bound = bound(kthMaximum(folded, FOLD, rank), error, least);
    size = 0;
    for (int i = 0, found = kernels.collectAtLeast(folded, FOLD, bound, groups); i < found; i++) {
      for (int slot = groups[i]; slot < limit; slot += FOLD) {
        slots[size] = slot;
        size += ~Float.floatToRawIntBits(scores[slot] - bound) >>> 31;
      }
    }
  }

  /** The k-th highest of some groups' maxima is cheap, and seldom far below that of all scores. */
  private float kthMaximum(float[] scores, int limit, int k) {
    int count = Kernels.roundUp(3 * k / 2);
    if (maxima.length < count) {
      maxima = new float[count];
    }
    Kernels.active().foldMax(scores, limit, maxima, count);
    return Kernels.active().kthHighest(maxima, count, k);
  }

  /** After a {@link #select}, lists each slot whose score is within twice the error of a floor. */
  public void selectFrom(float[] scores, int limit, double floor, double error) {
    size = Kernels.active().collectAtLeast(scores, limit, bound(floor, error, LOWEST_SCORE), slots);
  }

  private void tighten(float[] scores, int k, double error) {
    best = best.length == k ? best : new float[k];
    Arrays.fill(best, ABSENT);
    for (int i = 0; i < size; i++) {
      keepIfHigh(scores[slots[i]]);
    }
    float bound = bound(best[best.length - 1], error, LOWEST_SCORE);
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

  private static float bound(double kth, double error, float least) {
    float bound = Math.nextDown((float) (kth - 2 * error));
    return bound > least ? bound : least;
  }

  public int size() {
    return size;
  }

  public int slot(int i) {
    return slots[i];
  }
}

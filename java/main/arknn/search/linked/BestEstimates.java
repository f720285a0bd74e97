package arknn.search.linked;

import arknn.simd.Kernels;

/** Finds the positions of about a wanted number of the highest estimates, in one pass over them. */
final class BestEstimates {
  /** A long array is first folded into this many maxima, which fit the nearest cache. */
  private static final int FOLD = 1024;

  private float[] folded = {};
  private float[] maxima = {};
  private int[] groups = {};
  private int[] positions = {};

  /** Returns how many it has found. The length fills whole blocks. */
  int of(float[] estimates, int length, float wanted) {
    if (positions.length <= length) {
      positions = new int[estimates.length + 1];
    }
    int rank = (int) Math.min(wanted, length + 1);
    Kernels kernels = Kernels.active();
    if (length < 4 * FOLD || 8 * rank > FOLD) {
      return kernels.collectAtLeast(estimates, length, floor(estimates, length, rank), positions);
    }
    if (folded.length == 0) {
      folded = new float[FOLD];
      groups = new int[FOLD + 1];
    }
    kernels.foldMax(estimates, length, folded, FOLD);
    float floor = floor(folded, FOLD, rank);
    int count = 0;
    for (int i = 0, found = kernels.collectAtLeast(folded, FOLD, floor, groups); i < found; i++) {
      for (int at = groups[i]; at < length; at += FOLD) {
        positions[count] = at;
        count += ~Float.floatToRawIntBits(estimates[at] - floor) >>> 31;
      }
    }
    return count;
  }

  /** The k-th highest of some groups' maxima is cheap, and seldom far below that of all values. */
  private float floor(float[] values, int length, int rank) {
    int count = Kernels.roundUp(3 * rank / 2);
    if (maxima.length < count) {
      maxima = new float[count];
    }
    Kernels.active().foldMax(values, length, maxima, count);
    return Math.max(Kernels.active().kthHighest(maxima, count, rank), Neighbours.LEAST_SIMILARITY);
  }

  int position(int i) {
    return positions[i];
  }
}

package arknn.search.cosine;

import static arknn.simd.CodeKernels.GROUP;

import arknn.data.Features;
import arknn.simd.CodeKernels;
import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * For dense rows, in half the memory of floats and so half the time. A value is a whole number of
 * its row's steps, and two such codes share an int.
 */
final class CodeProducts implements ProductIndex {
  /**
   * The greatest code. The code in a word's low half is raised by it, so that it is never negative.
   * The products of one group sum to at most 12 TOP², which just fits an int.
   */
  private static final int TOP = 13_376;

  private static final float LEAST_TOP_VALUE = 1e-30f; // Its step is still a normal float.

  private final int featureCount;
  private final int[][] words; // By pair of features, then slot; the even feature is the low half.
  private final float[] steps;
  private final int shift; // Makes room in an int for the sum of all groups.

  private final int[] codes; // Of one row, by feature.
  private final int[] sums;
  private final float[] column;

  CodeProducts(int featureCount, int capacity) {
    this.featureCount = featureCount;
    int groups = (featureCount + 2 * GROUP - 1) / (2 * GROUP);
    words = new int[GROUP * groups][capacity];
    steps = new float[capacity];
    shift = Integer.SIZE - Integer.numberOfLeadingZeros(groups);
    codes = new int[Kernels.roundUp(featureCount)];
    sums = new int[capacity];
    column = new float[capacity];
  }

  /** Rounds the values, in place and into {@link #codes}, and returns their step. */
  private float encode(Features x, float[] values) {
    int length = Kernels.roundUp(x.size());
    Arrays.fill(values, x.size(), length, 0);
    float step = CodeKernels.active().greatestMagnitude(values, LEAST_TOP_VALUE, length) / TOP;
    CodeKernels.active().round(values, step, codes, length);
    Arrays.fill(codes, length, codes.length, 0);
    // Each code moves from its position to its feature. Once the two agree, so do all earlier ones.
    int[] features = x.indices();
    for (int p = x.size() - 1; p >= 0 && features[p] > p; p--) {
      codes[features[p]] = codes[p];
      codes[p] = 0;
    }
    return step;
  }

  @Override
  public void add(Features y, float[] values, int slot) {
    steps[slot] = encode(y, values);
    for (int pair = 0; pair < words.length; pair++) {
      words[pair][slot] = codes[2 * pair + 1] << 16 | (codes[2 * pair] + TOP);
    }
  }

  @Override
  public void remove(Features y, int slot) {}

  @Override
  public boolean mayHold(int feature) {
    return true;
  }

  @Override
  public void correct(int feature, double squareChange, double crossChange, RowNorms norms) {
    int[] pairs = words[feature / 2];
    int toTop = feature % 2 == 0 ? 16 : 0;
    int raise = feature % 2 == 0 ? TOP : 0;
    for (int slot = 0; slot < sums.length; slot++) {
      sums[slot] = (pairs[slot] << toTop >> 16) - raise;
    }
    CodeKernels.active().toFloats(sums, 1, 0, steps, column, column.length);
    norms.correct(column, squareChange, crossChange);
  }

  @Override
  public void multiply(Features x, float[] weights, double penalty, float[] dots, int limit) {
    float weightStep = encode(x, weights);
    long raise = 0;
    for (int even = 0; even < codes.length; even += 2) {
      raise += (long) TOP * codes[even];
      // The low half is word - 2^16 (word >> 16), so the kernel need not take it out.
      codes[even + 1] -= codes[even] << 16;
    }
    Arrays.fill(sums, 0, limit, (int) (-raise >> shift));
    for (int first = 0; first < words.length; first += GROUP) {
      CodeKernels.active().addProducts(words, codes, first, shift, sums, limit);
    }
    // The result must be an upper bound, so it is raised by all that rounding may have cost: that
    // of
    // the weights and the shifts, and that of the row. Each value moved by half a step at most.
    double lost = weightStep * (0.51 * TOP * x.size() + Math.scalb(1.0, 2 * shift));
    double moved = 0.51 * Math.sqrt(featureCount);
    float factor = Math.scalb(weightStep, shift);
    CodeKernels.active()
        .toFloats(sums, factor, (float) (lost + penalty * moved), steps, dots, limit);
  }
}

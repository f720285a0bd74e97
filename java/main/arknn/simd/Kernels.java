package arknn.simd;

/**
 * The loops over all slots of a window. {@link ScalarKernels} is the definition; the vector version
 * gives the same bits, as it keeps the order of each sum and never fuses a multiply and an add.
 *
 * <p>Every {@code length} is a multiple of {@link #BLOCK}, so no loop has a tail.
 */
public interface Kernels {
  /** The floats in the widest vector. */
  int BLOCK = 16;

  /** The most bit columns that {@link #countBits} takes at once: a tally is one byte. */
  int MOST_COUNTED = 255;

  WarmUp<Kernels> CHOICE = new WarmUp<>(Kernels.class, new ScalarKernels());

  static Kernels active() {
    return CHOICE.current;
  }

  static int roundUp(int length) {
    return (length + BLOCK - 1) & -BLOCK;
  }

  /** {@code sums[s] += weights[c] * columns[c][s]}, for each of the first {@code count} columns. */
  void addProducts(float[][] columns, float[] weights, int count, float[] sums, int length);

  /**
   * Counts, for each of 512 slots, the columns that have its bit. A column is the block of ints at
   * one of the {@code starts}, and slot {@code 16 b + lane} is bit {@code b} of int {@code lane}.
   * Its count is byte {@code b / 8} of {@code tallies[16 (b % 8) + lane]}.
   */
  void countBits(int[] bits, int[] starts, int count, int[] tallies);

  /** Adds the counts of the first {@code length} slots to the sums from {@code first} on. */
  void addTallies(int[] tallies, float[] sums, int first, int length);

  /** {@code out[s] += linear * column[s] + square * column[s]²}, in doubles. */
  void addQuadratic(float[] column, double linear, double square, double[] out, int length);

  /** {@code out[s] = (values[s] + offset) * gains[s] + biases[s]}. */
  void affine(float[] values, float offset, float[] gains, float[] biases, float[] out, int length);

  /** {@code maxima[g]} is the greatest value at {@code g, g + groups, ...}; groups fill blocks. */
  void foldMax(float[] values, int length, float[] maxima, int groups);

  /** The k-th highest value, or the lowest if there are fewer. It takes length² steps. */
  float kthHighest(float[] values, int length, int k);

  /**
   * Lists the slots whose value is at least the bound, in any order, and returns their number. The
   * bound must lie strictly between the greatest finite values.
   */
  int collectAtLeast(float[] values, int length, float bound, int[] slots);

  /**
   * The first position from {@code from} on whose value lies outside its feature's bounds, or else
   * {@code size}, which need not fill a block. The features ascend.
   */
  int nextOutside(
      int[] features, double[] values, int from, int size, double[] lows, double[] highs);
}

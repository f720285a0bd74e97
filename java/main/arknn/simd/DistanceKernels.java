package arknn.simd;

/**
 * The loops that add up exact Euclidean distances and sort them. {@link ScalarDistanceKernels} is
 * the definition, and the vector version gives the same bits.
 *
 * <p>Sorting works on {@link #LANES} lists of keys at once, without a branch. A table holds entry
 * {@code i} of a lane's list at {@code LANES * i + lane}.
 */
public interface DistanceKernels {
  int LANES = Kernels.BLOCK;

  /** The keys that one {@link #nextLowest} finds in each lane. */
  int STEP = 4;

  /** A code below this counts as this. */
  int FLOOR = (1023 - 16) << 20;

  /** The greatest code that makes a key. */
  int FARTHEST = FLOOR + (1 << 25) - 1;

  int CODE_SHIFT = 6;

  WarmUp<DistanceKernels> CHOICE = new WarmUp<>(DistanceKernels.class, new ScalarDistanceKernels());

  static DistanceKernels active() {
    return CHOICE.current;
  }

  /** The upper half of a distance's bits, which sorts nearly as the distance does. */
  static int code(double distance) {
    return (int) (Double.doubleToRawLongBits(distance) >>> 32);
  }

  /** The code, shortened, with the index in place of the bits of {@code indexMask}. */
  static int key(int code, int indexMask, int index) {
    return ((Math.max(code, FLOOR) - FLOOR) << CODE_SHIFT & ~indexMask) | index;
  }

  /**
   * {@code sums[s] += (queries[c] - columns[c][s])²} for each of the first {@code count} columns in
   * turn. The length is a multiple of {@link Kernels#BLOCK}.
   */
  void addSquares(double[][] columns, double[] queries, int count, double[] sums, int length);

  /**
   * {@code keys[i]} is the {@link #key} of {@code distances[from + i]}, whose code counts as at
   * most {@link #FARTHEST}, with the index {@code i ^ flip}.
   */
  void makeKeys(double[] distances, int from, int count, int indexMask, int flip, int[] keys);

  /**
   * Makes {@code count} entries of a table. Entry {@code i} is the {@link #key} of {@code
   * codes[strips[first + i] + offset - i + lane]} with the index {@code i}.
   */
  void gatherKeys(
      int[] codes, int[] strips, int first, int count, int offset, int indexMask, int[] keys);

  /**
   * Fills the {@link #STEP} entries of {@code sorted} from {@code rank} on with each lane's lowest
   * keys above its entry {@code rank - 1}, ascending. Past a lane's last key they are meaningless.
   */
  void nextLowest(int[] keys, int count, int[] sorted, int rank);
}

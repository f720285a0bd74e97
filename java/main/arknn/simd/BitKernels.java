package arknn.simd;

/**
 * Arithmetic on 512 small counts at once. The counts are <em>bit-sliced</em>: plane {@code p}, the
 * {@link #WORDS} words from {@code p * WORDS} on, holds binary digit {@code p} of each.
 */
public interface BitKernels {
  /** The words of a column or a plane: one cache line. */
  int WORDS = 8;

  int COUNTS = WORDS * Long.SIZE;

  /** The shorts in a plane. */
  int LANES = COUNTS / Short.SIZE;

  /** The length of the scratch array of {@link #markHighest}. */
  int SCRATCH = COUNTS + LANES;

  /** The columns that are added in one step. */
  int GROUP = 8;

  /** The planes that one step keeps in registers, and so the least depth. */
  int GROUP_PLANES = 3;

  WarmUp<BitKernels> CHOICE = new WarmUp<>(BitKernels.class, new ScalarBitKernels());

  static BitKernels active() {
    return CHOICE.current;
  }

  /**
   * Overwrites {@code depth} planes with the number of columns that have each bit. A column is the
   * words of {@code bits} from one of the first {@code count} starts on; they fill whole groups.
   * The array has room for 32 planes, and the others may be overwritten too.
   */
  void addColumns(long[] bits, int[] starts, int count, long[] planes, int depth);

  /** Where the gain of a count belongs, for {@link #markHighest}. */
  static int gainPosition(int count) {
    return count % Short.SIZE * LANES + count / Short.SIZE;
  }

  /**
   * Marks in {@code found} at least those counts above 0 whose {@code count * (gain + 1)} reaches
   * both {@code least} and the k-th highest {@code count * gain}. No product may overflow a short.
   * The planes are as {@link #addColumns} left them. Returns false if it declines the task.
   */
  boolean markHighest(
      long[] planes, int depth, short[] gains, int k, int least, short[] scratch, long[] found);
}

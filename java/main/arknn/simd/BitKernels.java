package arknn.simd;

/**
 * Arithmetic on 512 small counts at once. The counts are <em>bit-sliced</em>: plane {@code p}, the
 * {@link #WORDS} words from {@code p * WORDS} on, holds binary digit {@code p} of each. {@link
 * ScalarBitKernels} is the definition, and the vector version gives the same bits.
 */
public interface BitKernels {
  /** The words of a column or a plane: one cache line. */
  int WORDS = 8;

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

  /** The greatest of the counts. */
  int highest(long[] planes, int depth);

  /**
   * Marks in {@code found} the counts that agree with {@code count} from the {@code lowest} plane
   * up, among those marked in the words of {@code masks} from {@code first} on. Returns whether
   * there are any.
   */
  boolean match(
      long[] planes, int lowest, int depth, int count, long[] masks, int first, long[] found);
}

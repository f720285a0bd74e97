package arknn.simd;

/**
 * The loops over dense rows that are rounded to codes, several to an int. A pass over a dense
 * window waits on memory, so it takes as long as the rows are large. {@link ScalarCodeKernels} is
 * the definition, and the vector version gives the same bits.
 *
 * <p>Every {@code length} is a multiple of {@link Kernels#BLOCK}.
 */
public interface CodeKernels {
  /** The size of the unsigned codes of {@link #addSquares}. */
  int BITS = 10;

  int TOP = (1 << BITS) - 1;

  /** How many of those fill an int, from its low bits up. */
  int PER_WORD = 3;

  /** The columns that one {@link #addProducts} takes. */
  int GROUP = 4;

  WarmUp<CodeKernels> CHOICE = new WarmUp<>(CodeKernels.class, new ScalarCodeKernels());

  static CodeKernels active() {
    return CHOICE.current;
  }

  /** {@code sums[s] += Σ (query[first + c] - code c of words[s])²}. */
  void addSquares(int[] words, int[] query, int first, int[] sums, int length);

  /**
   * Adds to {@code sums[s]}, shifted right by {@code shift}, the total of {@code word * weights[2
   * c] + (word >> 16) * weights[2 c + 1]} over the words {@code columns[c][s]} of the {@link
   * #GROUP} from {@code first} on. The total may wrap round on its way.
   */
  void addProducts(int[][] columns, int[] weights, int first, int shift, int[] sums, int length);

  /** The greatest of {@code least}, which is not negative, and the values' magnitudes. */
  float greatestMagnitude(float[] values, float least, int length);

  /**
   * Rounds each value to a whole number of steps, under 2^22, and gives that number as its code.
   */
  void round(float[] values, float step, int[] codes, int length);

  /** {@code out[s] = (values[s] * factor + offset) * scales[s]}. */
  void toFloats(int[] values, float factor, float offset, float[] scales, float[] out, int length);
}

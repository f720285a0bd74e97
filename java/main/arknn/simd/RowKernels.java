package arknn.simd;

/**
 * The loops over single rows of a table of floats. {@link ScalarRowKernels} is the definition, and
 * the vector version gives the same bits.
 *
 * <p>Every {@code length} is a multiple of {@link Kernels#BLOCK}.
 */
public interface RowKernels {
  /** AdaGrad keeps this much of a weight's past squared steps, so that learning never stops. */
  float KEEP = 0.998f;

  /** Added to sums that fade, which would otherwise turn subnormal, and slow. */
  float TINY = 1e-12f;

  WarmUp<RowKernels> CHOICE = new WarmUp<>(RowKernels.class, new ScalarRowKernels());

  static RowKernels active() {
    return CHOICE.current;
  }

  /**
   * {@code out[i]} is the dot product of the query and the row that starts at {@code stride *
   * rows[i]}. One more block of {@code out} is overwritten. Each lane of a block has its own sum,
   * and {@link ScalarRowKernels#total} adds those.
   */
  void dots(
      float[] query, int length, float[] table, int stride, int[] rows, int count, float[] out);

  /**
   * One AdaGrad step along {@code error} times the values from {@code x[from]} on. The weights
   * start at {@code table[at]}, and their squared steps follow them.
   */
  void adaGrad(
      float[] x,
      int from,
      int length,
      float error,
      float rate,
      float damping,
      float[] table,
      int at);

  /** {@code matrix[length * i + j] += scales[i] * x[from + j]}, for {@code i} below the count. */
  void addOuter(float[] scales, int count, float[] x, int from, int length, float[] matrix);
}

package arknn.search.cosine;

import arknn.data.Features;

/**
 * A window's rows by feature, for their dot products with a query. Values and weights come by their
 * position in the row, in arrays that fill whole blocks.
 */
sealed interface ProductIndex permits FloatProducts, CodeProducts {
  /** Stores a row, and replaces each of {@code values} by what was stored. */
  void add(Features y, float[] values, int slot);

  void remove(Features y, int slot);

  /** False only if no row has the feature. */
  boolean mayHold(int feature);

  /** Passes the rows' values of a feature to {@link RowNorms#correct}. */
  void correct(int feature, double squareChange, double crossChange, RowNorms norms);

  /**
   * Overwrites the dots of the slots below {@code limit}, within {@code (x.size() + 4) 2^-24} times
   * the product of the two norms. {@link CodeProducts} gives upper bounds instead, raised by {@code
   * penalty} times how far it moved each row.
   */
  void multiply(Features x, float[] weights, double penalty, float[] dots, int limit);
}

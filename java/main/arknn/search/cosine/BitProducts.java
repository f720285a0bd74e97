package arknn.search.cosine;

import arknn.data.Features;
import arknn.search.BitIndex;
import java.util.Arrays;

/** For binary rows. */
final class BitProducts implements ProductIndex {
  private final BitIndex bits;

  BitProducts(int featureCount, int capacity) {
    bits = new BitIndex(featureCount, capacity);
  }

  @Override
  public void add(Features y, float[] values, int slot) {
    bits.toggle(y, slot);
  }

  @Override
  public void remove(Features y, int slot) {
    bits.toggle(y, slot);
  }

  @Override
  public boolean mayHold(int feature) {
    return true;
  }

  /** A binary range moves only when its feature first appears, so no row has it yet. */
  @Override
  public void correct(int feature, double squareChange, double crossChange, RowNorms norms) {}

  /** Binary ranges scale no value, so the query's are its weights. */
  @Override
  public void multiply(Features x, float[] weights, double penalty, float[] dots, int limit) {
    Arrays.fill(dots, 0, limit, 0);
    bits.addDots(x, dots, limit);
  }
}

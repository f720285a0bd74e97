package arknn.search.cosine;

import arknn.data.Features;
import arknn.search.FeatureIndex;
import java.util.Arrays;

/** For any rows, at a cost that follows their non-zero values. */
final class FloatProducts implements ProductIndex {
  private final FeatureIndex index;

  FloatProducts(int featureCount, int capacity) {
    index = new FeatureIndex(featureCount, capacity);
  }

  @Override
  public void add(Features y, float[] values, int slot) {
    for (int p = 0; p < y.size(); p++) {
      if (values[p] == 0) {
        values[p] = Float.MIN_NORMAL; // The index takes no 0.
      }
      index.add(y.index(p), slot, values[p]);
    }
  }

  @Override
  public void remove(Features y, int slot) {
    for (int p = 0; p < y.size(); p++) {
      index.remove(y.index(p), slot);
    }
  }

  @Override
  public boolean mayHold(int feature) {
    return index.count(feature) > 0;
  }

  @Override
  public void correct(int feature, double squareChange, double crossChange, RowNorms norms) {
    float[] column = index.column(feature);
    if (column != null) {
      norms.correct(column, squareChange, crossChange);
    } else {
      index.forEach(
          feature, (slot, value) -> norms.correct(slot, value, squareChange, crossChange));
    }
  }

  @Override
  public void multiply(Features x, float[] weights, double penalty, float[] dots, int limit) {
    Arrays.fill(dots, 0, limit, 0);
    for (int p = 0; p < x.size(); p++) {
      index.accumulate(x.index(p), weights[p], dots);
    }
    index.flush(dots, limit);
  }
}

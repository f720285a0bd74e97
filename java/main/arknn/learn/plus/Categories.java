package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Shape;
import java.util.Arrays;

/**
 * Dummy-codes nominal features, whose values have no order. The first category is all zeros, the
 * second keeps the feature's column, and each later one is hashed to a spare column.
 */
final class Categories {
  private static final int SPARE_BITS = 11;

  private final Shape shape;
  private final boolean anyNominal;

  Categories(Shape shape) {
    this.shape = shape;
    anyNominal = shape.anyNominal();
  }

  int width() {
    return shape.featureCount() + (anyNominal ? 1 << SPARE_BITS : 0);
  }

  Features code(Features x) {
    if (!anyNominal || x.isBinary()) {
      return x;
    }
    Features.Builder coded = new Features.Builder(x.size());
    int[] spares = new int[x.size()];
    int count = 0;
    for (int p = 0; p < x.size(); p++) {
      if (shape.isNominal(x.index(p)) && x.value(p) != 1) {
        long hash = ((long) x.index(p) << 20) + (long) x.value(p);
        spares[count++] = (int) ((hash * 0x9E3779B97F4A7C15L) >>> (64 - SPARE_BITS));
      } else {
        coded.add(x.index(p), x.value(p));
      }
    }
    Arrays.sort(spares, 0, count);
    for (int i = 0; i < count; i++) {
      coded.add(shape.featureCount() + spares[i], i > 0 && spares[i] == spares[i - 1] ? 0 : 1);
    }
    for (int feature : x.missing()) {
      coded.add(feature, Double.NaN);
    }
    return coded.build();
  }
}

package arknn.io.columns;

import arknn.data.Features;
import arknn.data.Schema;
import java.util.Arrays;

/**
 * The categories 0, 1, 2, ... of a feature stand for themselves, so nobody looks them up. This
 * makes any other number there missing, as a category that a model has never seen is.
 */
public final class KnownCategories {
  private final int[] counts; // Of each feature's categories; 0 if it needs no check.
  private final boolean needed;
  private final boolean binaryIsKnown;

  public KnownCategories(Schema schema) {
    counts =
        schema.features().stream()
            .mapToInt(feature -> NameMatch.isCoded(feature) ? 0 : feature.categories().size())
            .toArray();
    needed = Arrays.stream(counts).anyMatch(count -> count > 0);
    binaryIsKnown = Arrays.stream(counts).noneMatch(count -> count == 1);
  }

  public Features only(Features x) {
    if (!needed || (binaryIsKnown && x.isBinary())) {
      return x;
    }
    double[] mended = null;
    for (int p = 0; p < x.size(); p++) {
      int count = counts[x.index(p)];
      double value = x.value(p);
      if (count > 0 && (value < 0 || value >= count || value != (int) value)) {
        mended = mended == null ? x.toDense(counts.length) : mended;
        mended[x.index(p)] = Double.NaN;
      }
    }
    if (mended == null) {
      return x;
    }
    for (int feature : x.missing()) {
      mended[feature] = Double.NaN;
    }
    return Features.of(mended);
  }
}

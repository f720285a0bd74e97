package arknn.learn.guard;

import arknn.data.Features;
import java.util.Comparator;
import java.util.List;

/** The features whose values lie far from 0, and what is subtracted from each; immutable. */
final class Offsets {
  static final Offsets NONE = new Offsets(new int[0], new double[0]);

  private final int[] features;
  private final double[] origins;

  private Offsets(int[] features, double[] origins) {
    this.features = features;
    this.origins = origins;
  }

  /** Unless {@code subtracted}, the features are listed, but every origin is 0. */
  static Offsets of(List<FeatureRange> ranges, boolean subtracted) {
    List<FeatureRange> offset =
        ranges.stream()
            .filter(FeatureRange::isOffset)
            .sorted(Comparator.comparingInt(range -> range.feature))
            .toList();
    return new Offsets(
        offset.stream().mapToInt(range -> range.feature).toArray(),
        offset.stream().mapToDouble(range -> subtracted ? range.origin() : 0).toArray());
  }

  boolean isEmpty() {
    return features.length == 0;
  }

  /** A stored row in the user's terms: the origins are added back, and filled gaps are emptied. */
  Features restore(Features stored) {
    if (isEmpty() && stored.missing().length == 0) {
      return stored;
    }
    Features.Builder row = new Features.Builder(stored.size());
    for (Cells cells = new Cells(stored); cells.next(); ) {
      row.add(cells.feature, cells.value + cells.origin);
    }
    return row.build();
  }

  /** Walks a row's values, its gaps (as NaN) and the offset features that it lacks (as 0). */
  final class Cells {
    private static final int END = Integer.MAX_VALUE;

    int feature;
    double value;
    double origin;

    private final Features row;
    private int nextValue;
    private int nextGap;
    private int nextOffset;

    Cells(Features row) {
      this.row = row;
    }

    boolean next() {
      int withValue = nextValue < row.size() ? row.index(nextValue) : END;
      int withGap = nextGap < row.missing().length ? row.missing()[nextGap] : END;
      int withOffset = nextOffset < features.length ? features[nextOffset] : END;
      feature = Math.min(withValue, Math.min(withGap, withOffset));
      if (feature == END) {
        return false;
      }
      value = feature == withValue ? row.value(nextValue++) : 0;
      origin = feature == withOffset ? origins[nextOffset++] : 0;
      if (feature == withGap) {
        value = Double.NaN;
        nextGap++;
      }
      return true;
    }
  }
}

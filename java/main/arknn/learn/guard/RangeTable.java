package arknn.learn.guard;

import arknn.data.Features;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The {@link FeatureRange}s by feature. Most values change nothing, and arrays of the {@link
 * FeatureRange#calm calm} intervals let a row be checked without visiting a range.
 */
final class RangeTable {
  private final List<FeatureRange> all = new ArrayList<>();
  private final Map<Integer, FeatureRange> pastArrays = new HashMap<>();
  private FeatureRange[] byFeature = {};
  private double[] calmLows = {};
  private double[] calmHighs = {};

  /** In the order in which they were added. The caller must not change the list. */
  List<FeatureRange> all() {
    return all;
  }

  /** Null if the feature has no range. */
  FeatureRange get(int feature) {
    if (feature < byFeature.length) {
      return byFeature[feature];
    }
    return pastArrays.isEmpty() ? null : pastArrays.get(feature);
  }

  /** A feature without a range is calm only at 1, so binary features never need one. */
  boolean isCalm(int feature, double value) {
    if (feature < calmLows.length) {
      return value >= calmLows[feature] && value <= calmHighs[feature];
    }
    FeatureRange range = get(feature);
    return range == null ? value == 1 : range.calm().holds(value);
  }

  /** The first position from this one on whose value is not calm, or the row's size. */
  int nextUnusual(Features x, int from) {
    int p = from;
    while (p < x.size() && isCalm(x.index(p), x.value(p))) {
      p++;
    }
    return p;
  }

  /** The arrays grow to hold it only while they stay in proportion to the number of ranges. */
  void add(FeatureRange range) {
    all.add(range);
    if (range.feature >= byFeature.length && range.feature < 8L * all.size() + 64) {
      layOut(Math.max(range.feature + 1, byFeature.length + byFeature.length / 4));
    } else {
      place(range);
    }
  }

  void removeIdle() {
    all.removeIf(FeatureRange::isIdle);
    layOut(byFeature.length);
  }

  private void layOut(int length) {
    pastArrays.clear();
    byFeature = new FeatureRange[length];
    calmLows = new double[length];
    Arrays.fill(calmLows, 1);
    calmHighs = calmLows.clone();
    for (FeatureRange range : all) {
      place(range);
    }
  }

  private void place(FeatureRange range) {
    if (range.feature < byFeature.length) {
      byFeature[range.feature] = range;
      refresh(range);
    } else {
      pastArrays.put(range.feature, range);
    }
  }

  /** Must follow each change of a range. */
  void refresh(FeatureRange range) {
    if (range.feature < calmLows.length) {
      Interval calm = range.calm();
      calmLows[range.feature] = calm.low();
      calmHighs[range.feature] = calm.high();
    }
  }
}

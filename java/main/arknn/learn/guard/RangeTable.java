package arknn.learn.guard;

import arknn.data.Features;
import arknn.simd.Kernels;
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
  private static final int SMALL = 2048;

  private final List<FeatureRange> all = new ArrayList<>();
  private final Map<Integer, FeatureRange> pastArrays = new HashMap<>();
  private FeatureRange[] byFeature = {};
  private double[] calmLows = {};
  private double[] calmHighs = {};
  private double ordinary = 1; // A feature without a range is calm up to this size.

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

  boolean isCalm(int feature, double value) {
    if (feature < calmLows.length) {
      return value >= calmLows[feature] && value <= calmHighs[feature];
    }
    FeatureRange range = get(feature);
    return range == null ? Math.abs(value) <= ordinary : range.calm().holds(value);
  }

  /** The first position from this one on whose value is not calm, or the row's size. */
  int nextUnusual(Features x, int from) {
    int p = from;
    if (x.size() > 0 && x.index(x.size() - 1) < calmLows.length) {
      return Kernels.active()
          .nextOutside(x.indices(), x.values(), from, x.size(), calmLows, calmHighs);
    }
    while (p < x.size() && isCalm(x.index(p), x.value(p))) {
      p++;
    }
    return p;
  }

  void add(FeatureRange range) {
    all.add(range);
    cover(range.feature);
    place(range);
  }

  /** Extends the arrays to a feature, if they then stay small or in proportion to the ranges. */
  void cover(int feature) {
    if (feature >= byFeature.length && feature < 8L * all.size() + SMALL) {
      layOut(Math.max(feature + 1, byFeature.length + byFeature.length / 4));
    }
  }

  /**
   * Drops the ranges that are not worth keeping, and sets the size up to which the features without
   * one are calm.
   */
  void tidy(long row, boolean crowded, double size) {
    int before = all.size();
    int kept = 0;
    for (int i = 0; i < before; i++) {
      FeatureRange range = all.get(i);
      if (!range.isRare(row) && !(crowded && range.isIdle())) {
        all.set(kept++, range);
      } else {
        displace(range.feature);
      }
    }
    all.subList(kept, before).clear();
    if (size != ordinary) {
      ordinary = size;
      layOut(byFeature.length);
    }
  }

  private void layOut(int length) {
    pastArrays.clear();
    byFeature = new FeatureRange[length];
    calmLows = new double[length];
    calmHighs = new double[length];
    Arrays.fill(calmLows, -ordinary);
    Arrays.fill(calmHighs, ordinary);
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

  private void displace(int feature) {
    if (feature < byFeature.length) {
      byFeature[feature] = null;
      calmLows[feature] = -ordinary;
      calmHighs[feature] = ordinary;
    } else {
      pastArrays.remove(feature);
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

package arknn.search.sliding;

import arknn.data.Features;
import arknn.search.FeatureIndex;
import arknn.search.Ring;
import arknn.search.Shortlist;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * Rows of any width, dense or sparse, at a cost that follows their non-zero values. A search is in
 * two steps: a float filter over all rows, then the exact formula for the few that survive.
 */
public final class SparseWindow implements EuclideanWindow {
  private static final Features EMPTY = Features.of();

  private final Ring ring;
  private final EuclideanFilter filter;
  private final Extent[] extents; // Of the non-zero values; null for a feature that no row has.
  private final double[] scales;
  private Features[] rows = {};
  private boolean binary = true;

  public SparseWindow(int featureCount, int limit) {
    ring = new Ring(limit);
    filter = new EuclideanFilter(featureCount);
    extents = new Extent[featureCount];
    scales = new double[featureCount];
  }

  @Override
  public Ring ring() {
    return ring;
  }

  @Override
  public void add(Features x) {
    Features previous = ring.size() == 0 ? EMPTY : rows[ring.slot(0)];
    int slot = ring.advance();
    if (rows.length < ring.capacity()) {
      rows = Arrays.copyOf(rows, ring.capacity());
      filter.rebuild(rows);
    }
    Features evicted = rows[slot] == null ? EMPTY : evict(slot);
    enter(x, slot);
    follow(x);
    if (x.size() < scales.length) {
      follow(evicted);
      follow(previous); // The range of a feature that every row had may now take in 0.
    }
    filter.measure(x, slot);
  }

  private Features evict(int slot) {
    Features y = rows[slot];
    filter.remove(y, slot);
    for (int p = 0; p < y.size(); p++) {
      int feature = y.index(p);
      extents[feature].remove(y.value(p));
      if (filter.index().count(feature) == 0) {
        extents[feature] = null;
      } else if (extents[feature].isStale()) {
        rescan(feature);
      }
    }
    return y;
  }

  /** Looks up the true value only where the index's float could be an end of the range. */
  private void rescan(int feature) {
    Extent extent = extents[feature];
    extent.clear();
    float[] ends = {Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY};
    FeatureIndex.Visitor visitor =
        (slot, value) -> {
          if (value <= ends[0] || value >= ends[1]) {
            ends[0] = Math.min(ends[0], value);
            ends[1] = Math.max(ends[1], value);
            extent.add(rows[slot].get(feature));
          }
        };
    filter.index().forEach(feature, visitor);
  }

  private void enter(Features x, int slot) {
    rows[slot] = x;
    binary &= x.isBinary();
    filter.add(x, slot);
    for (int p = 0; p < x.size(); p++) {
      int feature = x.index(p);
      if (extents[feature] == null) {
        extents[feature] = new Extent();
      }
      extents[feature].add(x.value(p));
    }
  }

  private void follow(Features y) {
    for (int p = 0; p < y.size(); p++) {
      follow(y.index(p));
    }
  }

  /** Brings a feature's scale, and the filter, in line with its range. */
  private void follow(int feature) {
    Extent extent = extents[feature];
    boolean inEveryRow = filter.index().count(feature) == ring.size();
    double low = extent == null || (!inEveryRow && extent.low() > 0) ? 0 : extent.low();
    double high = extent == null || (!inEveryRow && extent.high() < 0) ? 0 : extent.high();
    double scale = Extent.scale(low, high);
    if (!filter.suits(feature, low, high, scale, inEveryRow)) {
      double origin = inEveryRow ? (low + high) / 2 : 0;
      filter.reindex(feature, origin, scale, slot -> rows[slot].get(feature));
    } else if (scale == scales[feature]) {
      return;
    }
    scales[feature] = scale;
    filter.rescale(feature, scale);
  }

  @Override
  public void search(Features x, TiedNearest out) {
    Shortlist shortlist = filter.select(x, rows[0], ring.size(), out.k());
    boolean exact = binary && x.isBinary();
    for (int i = 0; i < shortlist.size(); i++) {
      int slot = shortlist.slot(i);
      out.offer(slot, exact ? filter.estimate(slot) : distance(x, rows[slot]));
    }
  }

  private double distance(Features x, Features y) {
    double sum = 0;
    for (int p = 0, q = 0; p < x.size() || q < y.size(); ) {
      int inX = p < x.size() ? x.index(p) : Integer.MAX_VALUE;
      int inY = q < y.size() ? y.index(q) : Integer.MAX_VALUE;
      double difference = (inX <= inY ? x.value(p++) : 0) - (inY <= inX ? y.value(q++) : 0);
      double scaled = difference * scales[Math.min(inX, inY)];
      sum += scaled * scaled;
    }
    return sum;
  }

  @Override
  public Features features(int slot) {
    return rows[slot];
  }

  @Override
  public void persist(Archive archive) {
    for (int age = archive.integer(ring.size()) - 1; age >= 0; age--) {
      if (archive.isLoading()) {
        add(Features.persist(archive, null));
      } else {
        Features.persist(archive, rows[ring.slot(age)]);
      }
    }
  }
}

package arknn.search.sliding;

import arknn.data.Features;
import arknn.search.FeatureIndex;
import arknn.search.Nearest;
import arknn.search.Ring;
import arknn.search.Shortlist;
import arknn.search.Width;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.UnaryOperator;

/**
 * Rows of any width, dense or sparse, at a cost that follows their non-zero values. A search is in
 * two steps: a float filter over all rows, then the exact formula for the few that survive.
 */
public final class SparseWindow implements EuclideanWindow {
  private static final Features EMPTY = Features.of();

  private final Ring ring;
  private final Width width;
  private EuclideanFilter filter = new EuclideanFilter();
  private Extent[] extents = {}; // Of the non-zero values; null for a feature that no row has.
  private double[] scales = {};
  private Features[] rows = {};
  private final BitSet holes = new BitSet(); // The slots of forgotten rows.
  private int rowCount;
  private boolean binary = true;

  /** It prepares for rows of {@code expectedWidth} features, and makes room for wider ones. */
  public SparseWindow(int expectedWidth, int limit) {
    ring = new Ring(limit);
    width = new Width(expectedWidth);
    fitWidth();
  }

  private void fitWidth() {
    filter.grow(width.features());
    extents = Arrays.copyOf(extents, width.features());
    scales = Arrays.copyOf(scales, width.features());
  }

  @Override
  public Ring ring() {
    return ring;
  }

  @Override
  public void add(Features x) {
    Features previous = newest();
    put(x, advance(), previous);
  }

  /** Lets a row pass without storing it, so that the others' ages count it. */
  public void skip() {
    forget(advance());
  }

  /** Empties a slot until the ring comes round to it. */
  public void forget(int slot) {
    holes.set(slot);
    if (rows[slot] != null) {
      follow(evict(slot));
      follow(newest()); // A feature may now be in every row, so that its range leaves out 0.
    }
  }

  /** Replaces each row. */
  public void rewrite(UnaryOperator<Features> change) {
    Features[] before = rows;
    rows = new Features[before.length];
    filter = new EuclideanFilter();
    extents = new Extent[0];
    scales = new double[0];
    rowCount = 0;
    binary = true;
    fitWidth();
    filter.rebuild(rows);
    Features previous = EMPTY;
    for (int slot = 0; slot < before.length; slot++) {
      if (before[slot] != null) {
        put(change.apply(before[slot]), slot, previous);
        previous = rows[slot];
      }
    }
  }

  private Features newest() {
    for (int age = 0; rowCount > 0 && age < ring.size(); age++) {
      if (rows[ring.slot(age)] != null) {
        return rows[ring.slot(age)];
      }
    }
    return EMPTY;
  }

  private int advance() {
    int slot = ring.advance();
    if (rows.length < ring.capacity()) {
      rows = Arrays.copyOf(rows, ring.capacity());
      filter.rebuild(rows);
    }
    return slot;
  }

  /** {@code previous} is any row that was stored before this one came. */
  private void put(Features x, int slot, Features previous) {
    if (width.growFor(x)) {
      fitWidth();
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
    rows[slot] = null;
    rowCount--;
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
    rowCount++;
    holes.clear(slot);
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
    boolean inEveryRow = filter.index().count(feature) == rowCount;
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
  public void search(Features query, Nearest out) {
    if (rowCount == 0) {
      return;
    }
    Features x = width.trim(query);
    Shortlist shortlist = filter.select(x, newest(), ring.size(), holes, out.k());
    boolean exact = binary && x.isBinary();
    for (int i = 0; i < shortlist.size(); i++) {
      int slot = shortlist.slot(i);
      out.offer(slot, exact ? filter.estimate(slot) : distance(x, rows[slot]), 0);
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
    for (int age = archive.count(ring.size(), Integer.BYTES) - 1; age >= 0; age--) {
      Features saved = archive.isLoading() ? null : rows[ring.slot(age)];
      boolean stored = archive.format() == 1 || archive.flag(saved != null);
      Features x = stored ? Features.persist(archive, saved) : null;
      if (archive.isLoading() && stored) {
        add(x);
      } else if (archive.isLoading()) {
        skip();
      }
    }
  }
}

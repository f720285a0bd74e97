package arknn.search.cosine;

import arknn.data.Features;
import arknn.search.BitIndex;
import arknn.search.Nearest;
import arknn.search.Ranges;
import arknn.search.Shortlist;
import arknn.search.Slots;
import arknn.search.Width;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Exact nearest neighbours by {@link ScaledCosine}; of equal distances, the older row first. A
 * search is in two steps: a {@link CosineFilter} over all rows, then the exact formula for the few
 * that survive. So no result depends on which index the filter uses. Binary rows have a search of
 * their own, {@link BinaryCosine}, which gives the same results.
 */
public final class CosineWindow implements Ranges.Listener {
  // 16-bit codes beat floats for rows at least this wide, of which one value in this many is not 0.
  private static final int CODES_FROM_WIDTH = 24;
  private static final int CODES_FROM_SHARE = 3;

  /**
   * Codes are quicker than floats but coarser, so more rows need the exact formula. They stop
   * paying when that is one row in this many.
   */
  private static final int RIVAL_SHARE = 64;

  private final Ranges ranges;
  private Width width;
  private final Slots slots;
  private Features[] rows = {};
  private long valueCount;
  private long arrivals;

  // Each is null until a search needs it, and again once it is out of date.
  private BinaryCosine binary;
  private CosineFilter filter;
  private long excessRivals;

  private final ScaledCosine exact;
  private final ShiftedCosine shortcut;
  private boolean takesShortcut;
  private final double[] pair = new double[2];

  /**
   * An empty window that will never hold more than {@code maxRows}. Rows may be wider than it
   * expects.
   */
  public CosineWindow(int expectedWidth, long maxRows) {
    ranges = new Ranges(expectedWidth);
    width = new Width(expectedWidth);
    slots = new Slots(maxRows);
    exact = new ScaledCosine(ranges);
    shortcut = new ShiftedCosine(ranges);
  }

  public Slots slots() {
    return slots;
  }

  public Ranges ranges() {
    return ranges;
  }

  public Features features(int slot) {
    return rows[slot];
  }

  /** The number of rows added after this one. */
  public long age(int slot) {
    return arrivals - 1 - slots.arrival(slot);
  }

  /** Widens the ranges to hold the row, stores it, and returns its slot. */
  public int add(Features x) {
    makeRoomFor(x);
    if (ranges.isBinary() && !x.isBinary()) {
      dropIndexes();
    }
    if (binary == null || !binary.knowsAll(x)) {
      ranges.widen(x, this);
    }
    int slot = store(x, arrivals++);
    if (Long.bitCount(arrivals) == 1) {
      reviewIndex();
    }
    if (binary != null) {
      binary.add(x, slot);
    }
    if (filter != null) {
      filter.add(x, slot);
    }
    return slot;
  }

  private void dropIndexes() {
    binary = null;
    filter = null;
  }

  private void makeRoomFor(Features x) {
    if (width.growFor(x)) {
      ranges.grow(width.features());
      dropIndexes();
    }
  }

  /** Replaces each row, and fits the ranges to the new rows alone. */
  public void rewrite(UnaryOperator<Features> change) {
    dropIndexes();
    ranges.clear();
    exact.reset();
    valueCount = 0;
    for (int slot = slots.oldest(); slot != Slots.NONE; slot = slots.newer(slot)) {
      rows[slot] = change.apply(rows[slot]);
      makeRoomFor(rows[slot]);
      ranges.widen(rows[slot]);
      valueCount += rows[slot].size();
    }
  }

  private int store(Features x, long arrival) {
    int slot = slots.take(arrival);
    if (rows.length < slots.capacity()) {
      rows = Arrays.copyOf(rows, slots.capacity());
      dropIndexes();
    }
    rows[slot] = x;
    valueCount += x.size();
    return slot;
  }

  public void remove(int slot) {
    Features y = rows[slot];
    rows[slot] = null;
    valueCount -= y.size();
    slots.release(slot);
    if (binary != null) {
      binary.remove(y, slot);
    }
    if (filter != null) {
      filter.remove(y, slot);
    }
  }

  @Override
  public void moved(int feature, double oldSpan) {
    if (binary != null) {
      binary.know(feature);
    }
    if (filter != null && !filter.follow(feature, oldSpan)) {
      filter = null;
    }
  }

  /** Whenever the stream has doubled, the choice is made afresh, and codes get another chance. */
  private void reviewIndex() {
    excessRivals = 0;
    if (filter != null && filter.isCoarse() != wantsCodes()) {
      filter = null;
    }
  }

  private boolean wantsCodes() {
    return !ranges.isBinary()
        && width.features() >= CODES_FROM_WIDTH
        && CODES_FROM_SHARE * valueCount >= (long) width.features() * slots.size()
        && !codesTooCoarse();
  }

  /** Codes cannot tell apart rows that all point nearly the same way. */
  private boolean codesTooCoarse() {
    return excessRivals > 2L * slots.capacity();
  }

  private void buildFilter() {
    int features = width.features();
    int capacity = slots.capacity();
    ProductIndex index =
        wantsCodes() ? new CodeProducts(features, capacity) : new FloatProducts(features, capacity);
    filter = new CosineFilter(ranges, slots, index);
    for (int slot = slots.oldest(); slot != Slots.NONE; slot = slots.newer(slot)) {
      filter.add(rows[slot], slot);
    }
  }

  /** Fills {@code nearest} with the slots of the rows nearest to {@code x}. */
  public void search(Features query, Nearest nearest) {
    nearest.clear();
    if (slots.size() == 0) {
      return;
    }

    Features x = width.trim(query);
    if (ranges.isBinary() && x.isBinary() && BitIndex.fits(width.features(), slots.capacity())) {
      searchBinary(x, nearest);
    } else {
      searchReal(x, nearest);
    }
  }

  private void searchBinary(Features x, Nearest nearest) {
    if (binary == null) {
      binary = new BinaryCosine(ranges, slots);
      for (int slot = slots.oldest(); slot != Slots.NONE; slot = slots.newer(slot)) {
        binary.add(rows[slot], slot);
      }
    }
    binary.search(x, nearest);
  }

  private void searchReal(Features x, Nearest nearest) {
    if (filter == null) {
      buildFilter();
    }
    takesShortcut = shortcut.suits(x);
    double norm = takesShortcut ? shortcut.aim(x) : exact.aim(x);
    if (!CosineFilter.takes(norm)) {
      for (int slot = slots.oldest(); slot != Slots.NONE; slot = slots.newer(slot)) {
        offer(slot, nearest);
      }
      return;
    }
    Shortlist best = filter.select(x, norm, nearest.k());
    int i = 0;
    for (; i + 1 < best.size() && !takesShortcut; i += 2) {
      exact.distancesTo(rows[best.slot(i)], rows[best.slot(i + 1)], pair);
      nearest.offer(best.slot(i), pair[0], slots.arrival(best.slot(i)));
      nearest.offer(best.slot(i + 1), pair[1], slots.arrival(best.slot(i + 1)));
    }
    for (; i < best.size(); i++) {
      offer(best.slot(i), nearest);
    }
    for (int slot = filter.nextUnscored(0); slot >= 0; slot = filter.nextUnscored(slot + 1)) {
      offer(slot, nearest);
    }
    if (filter.isCoarse() && nearest.size() == nearest.k()) {
      offerRivals(norm, nearest);
    }
  }

  /**
   * Also counts the rivals that floats would have ruled out, and gives up codes if they are many.
   */
  private void offerRivals(double norm, Nearest nearest) {
    double kth = nearest.distance(nearest.k() - 1);
    double floatReach = kth + filter.floatMargin() / norm;
    Shortlist rivals = filter.selectRivals(norm * (1 - kth));
    for (int i = 0; i < rivals.size(); i++) {
      excessRivals += offer(rivals.slot(i), nearest) > floatReach ? 1 : 0;
    }
    excessRivals = Math.max(0, excessRivals - 1 - slots.size() / RIVAL_SHARE);
    if (codesTooCoarse()) {
      filter = null;
    }
  }

  /** Returns the row's distance. */
  private double offer(int slot, Nearest nearest) {
    Features y = rows[slot];
    double distance = takesShortcut ? shortcut.distanceTo(y) : exact.distanceTo(y);
    nearest.offer(slot, distance, slots.arrival(slot));
    return distance;
  }

  /** Rows go oldest first, so after loading they fill the slots from 0 in that order. */
  public void persist(Archive archive) {
    ranges.persist(archive);
    if (archive.isLoading()) {
      width = new Width(ranges.featureCount());
    }
    arrivals = archive.int64(arrivals);
    int[] order = slots.inOrder();
    int size = archive.count(order.length, Long.BYTES);
    for (int i = 0; i < size; i++) {
      if (archive.isLoading()) {
        store(Features.persist(archive, null), archive.int64(0));
      } else {
        Features.persist(archive, rows[order[i]]);
        archive.int64(slots.arrival(order[i]));
      }
    }
  }
}

package arknn.learn.guard;

import arknn.data.Features;
import arknn.data.Shape;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Applies a {@link FeatureRange} to each numeric feature of a row. Only the common features get a
 * range, and at most about twice as many as the longest row has. The rare ones of wide, sparse data
 * are judged by the size of all the stream's values, until one of theirs stands out.
 */
final class RobustRanges {
  private static final int EPOCH_ROWS = 512;

  /** Rewriting a learner's rows is costly, so changes wait until this many rows after the last. */
  private static final int ROWS_BETWEEN_REWRITES = 16;

  /** A common feature is in nearly any row, so new ones are looked for only in one of this many. */
  private static final int PROBE_EVERY = 64;

  private static final int SPARE_RANGES = 64;
  private static final int RANGES_FOR_WILD_VALUES = 4096;

  private final Shape shape;
  private final boolean subtractsOffsets;
  private final RangeTable table = new RangeTable();
  private Offsets offsets = Offsets.NONE;
  private long rows;
  private long nextRewrite;
  private int longestRow;
  // The two greatest different magnitudes. One sentinel cannot raise the second.
  private double greatest = 1;
  private double runnerUp = 1;
  private final List<FeatureRange> due =
      new ArrayList<>(); // Those that need a review, some more than once.
  private boolean rewriteDue;
  private boolean earlyGap;
  private boolean inherited;

  // Test-then-train brings each row twice.
  private Features lastRaw;
  private Features lastAdmitted;
  private int
      firstUnusual; // The position of its first value that is not calm, if it has no gap or offset.

  RobustRanges(Shape shape, boolean subtractsOffsets) {
    this.shape = shape;
    this.subtractsOffsets = subtractsOffsets;
  }

  /** The learner has ranges from rows that were never checked; they are refitted after an epoch. */
  void inherit() {
    inherited = true;
  }

  /** The size of the stream's values; infinite until there are enough rows to tell. */
  private double unit() {
    return rows < Survey.SIZE ? Double.POSITIVE_INFINITY : runnerUp;
  }

  /**
   * The row as a learner should see it; most often the same object. A filled gap has its stand-in
   * as a value, and is also listed as missing.
   */
  Features admit(Features x) {
    @SuppressWarnings("ReferenceEquality") // Comparing the values would cost as much as a check.
    boolean seen = x == lastRaw;
    if (!seen) {
      lastRaw = x;
      lastAdmitted = passesAsItIs(x) ? x : changed(x, false);
    }
    return lastAdmitted;
  }

  private boolean passesAsItIs(Features x) {
    firstUnusual = 0;
    if (!offsets.isEmpty()) {
      return false;
    }
    for (int feature : x.missing()) {
      if (fill(feature) != 0) {
        return false;
      }
    }
    int p = x.isBinary() && table.all().isEmpty() ? x.size() : table.nextUnusual(x, 0);
    firstUnusual = p;
    for (; p < x.size(); p = table.nextUnusual(x, p + 1)) {
      if (admitted(x.index(p), x.value(p), false) != x.value(p)) {
        return false;
      }
    }
    return true;
  }

  private Features changed(Features x, boolean stored) {
    Features.Builder row = new Features.Builder(x.size());
    for (Offsets.Cells cells = offsets.new Cells(x); cells.next(); ) {
      double value = cells.value;
      if (!Double.isNaN(value) && !table.isCalm(cells.feature, value)) {
        value = admitted(cells.feature, value, stored);
      }
      if (Double.isNaN(value)) {
        row.add(cells.feature, Double.NaN);
        value = fill(cells.feature);
      }
      row.add(cells.feature, value - cells.origin);
    }
    return row.build();
  }

  private double fill(int feature) {
    FeatureRange range = table.get(feature);
    return range == null ? 0 : range.fill(unit());
  }

  private double admitted(int feature, double value, boolean stored) {
    FeatureRange range = table.get(feature);
    if (range != null) {
      return stored ? range.readmitted(value, unit()) : range.admitted(value, unit());
    }
    return !standsOut(value) || !isNumber(feature) ? value : value > 0 ? unit() : 0;
  }

  private boolean standsOut(double value) {
    return Math.abs(value) > FeatureRange.WILD * unit();
  }

  private boolean isNumber(int feature) {
    return shape.kind(feature) == Shape.Kind.NUMBER;
  }

  /** A stored row in the user's terms. */
  Features restore(Features stored) {
    return offsets.restore(stored);
  }

  /** Learns from the row that was last admitted. Returns whether {@link #review} must follow. */
  boolean observeLast() {
    longestRow = Math.max(longestRow, lastRaw.size());
    observe(lastRaw);
    // The first gaps are filled from very few values or none, so they are soon filled again.
    earlyGap |= rows < Survey.SIZE && !inherited && lastRaw.missing().length > 0;
    lastRaw = null;
    lastAdmitted = null;
    if (++rows == Survey.SIZE && standsOut(greatest)) {
      greatest = runnerUp;
      rewriteDue = true;
    }
    rewriteDue |= earlyGap && rows < Survey.SIZE && Long.bitCount(rows) == 1;
    if (rows % PROBE_EVERY == 0) {
      table.tidy(rows, rows % EPOCH_ROWS == 0 && table.all().size() >= room(), runnerUp);
    }
    if (rows % EPOCH_ROWS == 0) {
      endEpoch();
    }
    return (!due.isEmpty() || rewriteDue) && rows >= nextRewrite;
  }

  private void observe(Features x) {
    boolean probing = isProbing() && !x.isBinary();
    if (probing) {
      table.cover(x.index(x.size() - 1));
    }
    if (!probing && offsets.isEmpty() && x.missing().length == 0) {
      for (int p = firstUnusual; p < x.size(); p = table.nextUnusual(x, p + 1)) {
        observe(x.index(p), x.value(p));
      }
      return;
    }
    for (Offsets.Cells cells = offsets.new Cells(x); cells.next(); ) {
      boolean newcomer = probing && cells.value != 1 && table.get(cells.feature) == null;
      if (newcomer || !table.isCalm(cells.feature, cells.value)) {
        observe(cells.feature, cells.value);
      }
    }
  }

  private boolean isProbing() {
    return rows < Survey.SIZE || rows % PROBE_EVERY == 0;
  }

  private void observe(int feature, double value) {
    FeatureRange range = table.get(feature);
    if (range == null) {
      if (!isNumber(feature)) {
        return;
      }
      range = start(feature, value);
    }
    double size = Math.abs(value);
    if (size > runnerUp && size != greatest && !standsOut(value)) {
      runnerUp = Math.min(size, greatest);
      greatest = Math.max(size, greatest);
    }
    if (range != null) {
      range.observe(value, unit(), rows);
      table.refresh(range);
      if (range.needsReview()) {
        due.add(range);
      }
    }
  }

  /** A new range; null if there is no room or no call for one. */
  private FeatureRange start(int feature, double value) {
    boolean room = table.all().size() < room() + (standsOut(value) ? RANGES_FOR_WILD_VALUES : 0);
    boolean wanted = Double.isNaN(value) ? rows < Survey.SIZE : standsOut(value) || isProbing();
    if (!room || !wanted) {
      return null;
    }
    FeatureRange range = new FeatureRange(feature, rows);
    table.add(range);
    return range;
  }

  private long room() {
    return 2L * longestRow + SPARE_RANGES;
  }

  private void endEpoch() {

    for (FeatureRange range : table.all()) {
      range.endEpoch(rows);
      table.refresh(range);
      if (range.needsReview()) {
        due.add(range);
      }
    }
    rewriteDue |= inherited;
    inherited = false;
  }

  /**
   * Acts on the surveys that have finished. Returns what must now be done to each stored row, or
   * null if nothing. {@link #settle} must follow that.
   */
  UnaryOperator<Features> review() {
    for (FeatureRange range : due) {
      rewriteDue |= range.review(unit());
      table.refresh(range);
    }
    due.clear();
    if (!rewriteDue) {
      return null;
    }
    Offsets before = offsets;
    offsets = Offsets.of(table.all(), subtractsOffsets);
    return stored -> changed(before.restore(stored), true);
  }

  void settle() {
    table.all().forEach(FeatureRange::settle);
    rewriteDue = false;
    nextRewrite = rows + Math.min(rows, ROWS_BETWEEN_REWRITES);
  }

  void persist(Archive archive) {
    rows = archive.int64(rows);
    nextRewrite = archive.int64(nextRewrite);
    longestRow = archive.integer(longestRow);
    greatest = archive.real(greatest);
    runnerUp = archive.real(runnerUp);

    rewriteDue = archive.flag(rewriteDue);
    earlyGap = archive.flag(earlyGap);
    inherited = archive.flag(inherited);
    List<FeatureRange> ranges = archive.list(table.all(), FeatureRange::persist);
    if (archive.isLoading()) {
      ranges.forEach(table::add);
      ranges.stream().filter(FeatureRange::needsReview).forEach(due::add);
      offsets = Offsets.of(ranges, subtractsOffsets);
    }
  }
}

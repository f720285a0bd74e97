package arknn.learn.guard;

import arknn.data.Features;
import arknn.data.Shape;
import arknn.state.Archive;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Applies a {@link FeatureRange} to each numeric feature of a row. Only about twice as many
 * features as the longest row has get a range. The rare ones of wide, sparse data are judged by the
 * size of all the stream's values, until one of theirs stands out.
 */
final class RobustRanges {
  private static final int EPOCH_ROWS = 512;

  /** Rewriting a learner's rows is costly, so changes wait until this many rows after the last. */
  private static final int ROWS_BETWEEN_REWRITES = 16;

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
  private boolean reviewDue;
  private boolean rewriteDue;
  private boolean inherited;

  // Test-then-train brings each row twice.
  private Features lastRaw;
  private Features lastAdmitted;
  private boolean lastWasCalm;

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
    lastWasCalm = false;
    if (!offsets.isEmpty()) {
      return false;
    }
    for (int feature : x.missing()) {
      if (fill(feature) != 0) {
        return false;
      }
    }
    int p = x.isBinary() && table.all().isEmpty() ? x.size() : table.nextUnusual(x, 0);
    lastWasCalm = p == x.size() && x.missing().length == 0;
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
    if (!lastWasCalm) {
      longestRow = Math.max(longestRow, lastRaw.size());
      for (Offsets.Cells cells = offsets.new Cells(lastRaw); cells.next(); ) {
        if (!table.isCalm(cells.feature, cells.value)) {
          observe(cells.feature, cells.value);
        }
      }
    }
    lastRaw = null;
    lastAdmitted = null;
    if (++rows == Survey.SIZE && standsOut(greatest)) {
      greatest = runnerUp;
      rewriteDue = true;
    }
    if (rows % EPOCH_ROWS == 0) {
      endEpoch();
    }
    return (reviewDue || rewriteDue) && rows >= nextRewrite;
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
      reviewDue |= range.needsReview();
    }
  }

  /** A new range; null if there is no room, or if a gap is all that calls for one. */
  private FeatureRange start(int feature, double value) {
    boolean room = table.all().size() < room() + (standsOut(value) ? RANGES_FOR_WILD_VALUES : 0);
    if (!room || (Double.isNaN(value) && rows >= Survey.SIZE)) {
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
    if (table.all().size() >= room()) {
      table.removeIdle();
    }
    for (FeatureRange range : table.all()) {
      range.endEpoch(rows);
      table.refresh(range);
      reviewDue |= range.needsReview();
    }
    rewriteDue |= inherited;
    inherited = false;
  }

  /**
   * Acts on the surveys that have finished. Returns what must now be done to each stored row, or
   * null if nothing. {@link #settle} must follow that.
   */
  UnaryOperator<Features> review() {
    for (FeatureRange range : table.all()) {
      if (range.needsReview()) {
        rewriteDue |= range.review(unit());
        table.refresh(range);
      }
    }
    reviewDue = false;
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
    nextRewrite = rows + ROWS_BETWEEN_REWRITES;
  }

  void persist(Archive archive) {
    rows = archive.int64(rows);
    nextRewrite = archive.int64(nextRewrite);
    longestRow = archive.integer(longestRow);
    greatest = archive.real(greatest);
    runnerUp = archive.real(runnerUp);
    reviewDue = archive.flag(reviewDue);
    rewriteDue = archive.flag(rewriteDue);
    inherited = archive.flag(inherited);
    List<FeatureRange> ranges = archive.list(table.all(), FeatureRange::persist);
    if (archive.isLoading()) {
      ranges.forEach(table::add);
      offsets = Offsets.of(ranges, subtractsOffsets);
    }
  }
}

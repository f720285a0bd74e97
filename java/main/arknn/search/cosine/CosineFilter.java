package arknn.search.cosine;

import arknn.data.Features;
import arknn.search.Ranges;
import arknn.search.Shortlist;
import arknn.search.Slots;
import arknn.simd.Kernels;

/**
 * Narrows a window to the rows that can be nearest by cosine, with a bound on its own error.
 *
 * <p>A scaled value is {@code y / span + c}, where {@code c} is what 0 scales to. With {@code u}
 * the scaled query and {@code v} a scaled row, the score {@code u·v / |v|} is therefore {@code (dot
 * + u·c) / |v| + cross / |v|}. Only {@code dot = Σ (x / span) (y / span)} needs a pass over the
 * {@link ProductIndex index}, and only on non-zero values; the {@link RowNorms} keep the rest.
 */
final class CosineFilter {
  private static final double FLOAT_ROUNDING = 0x1p-24;
  private static final double GREATEST_NORM = 1e10; // Past it, floats could overflow.

  // Each correction of the kept sums adds rounding. Up to this many lose under 2^-27 of a sum,
  // given that no span has grown more than 64 times. After them the filter is built anew.
  private static final int MOST_CORRECTIONS = 1 << 14;

  private final Ranges ranges;
  private final Slots slots;
  private final ProductIndex index;
  private final UnitScaling scaling;
  private final RowNorms norms;
  private int corrections;

  // Of one row, by position. Test-then-train stores the row that it has just asked about.
  private float[] inUnits = {};
  private float[] weights = {};
  private Features converted;
  private final float[] dots;
  private final float[] scores;
  private final Shortlist shortlist = new Shortlist();
  private double error;
  private double floatError; // What it is, or would be, with an index of floats.

  /** An empty filter for the slots' present capacity. */
  CosineFilter(Ranges ranges, Slots slots, ProductIndex index) {
    this.ranges = ranges;
    this.slots = slots;
    this.index = index;
    scaling = new UnitScaling(ranges);
    norms = new RowNorms(slots, scaling.shiftSquare());
    dots = new float[slots.capacity()];
    scores = new float[slots.capacity()];
  }

  /** Whether a query with this scaled norm can be filtered. */
  static boolean takes(double norm) {
    return norm > RowNorms.LEAST && norm < GREATEST_NORM;
  }

  /** Whether {@link #select} must be followed by {@link #selectRivals}. */
  boolean isCoarse() {
    return index instanceof CodeProducts;
  }

  /** The ranges must already hold the row. */
  @SuppressWarnings("ReferenceEquality")
  void add(Features y, int slot) {
    if (y != converted) {
      makeRoomFor(y);
      scaling.toUnits(y, inUnits);
    }
    converted = null;
    index.add(y, inUnits, slot);
    scaling.measure(y, inUnits);
    norms.set(slot, scaling.square(), scaling.cross(), y.size() == 0);
  }

  private void makeRoomFor(Features x) {
    if (weights.length < x.size()) {
      weights = new float[Kernels.roundUp(Math.min(2 * x.size(), ranges.featureCount()))];
      inUnits = new float[weights.length];
    }
  }

  void remove(Features y, int slot) {
    index.remove(y, slot);
    norms.clear(slot);
  }

  /** Follows a range that has moved. False if that would cost too much precision. */
  boolean follow(int feature, double oldSpan) {
    double oldFactor = scaling.factor(feature);
    double oldShift = scaling.shift(feature);
    boolean stored = oldSpan < Double.POSITIVE_INFINITY && index.mayHold(feature);
    if (!stored && oldShift == 0) {
      scaling.reset(feature);
      converted = null;
    } else if (!scaling.follow(feature) || ++corrections > MOST_CORRECTIONS) {
      return false;
    }
    double factor = scaling.factor(feature);
    double shift = scaling.shift(feature);
    if (shift != oldShift) {
      norms.addToShiftSquare(shift * shift - oldShift * oldShift);
    }
    if (stored) {
      double squareChange = factor * factor - oldFactor * oldFactor;
      index.correct(feature, squareChange, factor * shift - oldFactor * oldShift, norms);
    }
    return true;
  }

  /** The candidates for the k nearest, but for the {@link #nextUnscored unscored} rows. */
  Shortlist select(Features x, double norm, int k) {
    norms.refresh();
    makeRoomFor(x);
    scaling.weigh(x, inUnits, weights);
    converted = x;
    // Moving a row by e turns it by at most 2 |e| / |v|.
    index.multiply(x, weights, 2 * norm * scaling.greatestFactor(), dots, slots.limit());
    // A sum of floats errs by its length; the other roundings, and the drift of the kept sums, are
    // a few units of the largest term that a score can hold.
    double own = Math.sqrt(scaling.square());
    double largestTerm = own + Math.sqrt(norms.shiftSquare());
    double condition = norms.condition();
    double otherError = FLOAT_ROUNDING * condition * (16 + 2 * condition) * largestTerm;
    floatError = otherError + FLOAT_ROUNDING * condition * x.size() * own;
    error = isCoarse() ? otherError : floatError;
    return best((float) (scaling.cross() + norms.shiftSquare()), k);
  }

  private Shortlist best(float offset, int k) {
    int limit = slots.limit();
    Kernels.active().affine(dots, offset, norms.gains(), norms.biases(), scores, limit);
    shortlist.select(scores, limit, k, error);
    return shortlist;
  }

  /**
   * Coarse scores are only upper bounds. These are the rows, outside the last selection, whose true
   * score may still reach {@code kth}.
   */
  Shortlist selectRivals(double kth) {
    for (int i = 0; i < shortlist.size(); i++) {
      scores[shortlist.slot(i)] = Shortlist.ABSENT;
    }
    shortlist.selectFrom(scores, slots.limit(), kth, error);
    return shortlist;
  }

  /** How far below the k-th score an index of floats would still have selected a row. */
  double floatMargin() {
    return 2 * floatError;
  }

  /** The first row from this slot on that has no score, or -1. */
  int nextUnscored(int slot) {
    return norms.nextUnscored(slot);
  }
}

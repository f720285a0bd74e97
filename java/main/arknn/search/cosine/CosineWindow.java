package arknn.search.cosine;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.search.Nearest;
import arknn.search.Shortlist;
import arknn.search.Slots;
import arknn.simd.Kernels;
import arknn.state.Bytes;

/**
 * Exact nearest neighbours by {@link ScaledCosine}; of equal distances, the older row first.
 *
 * <p>With {@code u} the scaled query and {@code v} a scaled row, the filter's score is {@code u·v /
 * |v| = (dot + u·c) / |v| + cross / |v|}: one add and one multiply-add after the dot product.
 */
public final class CosineWindow extends ScaledWindow {
  private static final double FLOAT_ROUNDING = 0x1p-24;
  // Norms outside these bounds could overflow or vanish in floats.
  private static final double LEAST_NORM = 1e-10;
  private static final double GREATEST_NORM = 1e10;
  private static final double WORST_CONDITION = 100;

  private final ScaledCosine exact;
  private final ShiftedCosine shortcut;
  private boolean takesShortcut;
  private final Shortlist shortlist = new Shortlist();
  private float[] gains;
  private float[] biases;
  private float[] scores;
  private long[] unfiltered; // Rows too near the ranges' low corner to be scored in floats.
  private double condition; // The greatest (|y / span| + |c|) / |v| among the others.

  public CosineWindow(int featureCount, long maxRows) {
    super(featureCount, maxRows);
    exact = new ScaledCosine(ranges);
    shortcut = new ShiftedCosine(ranges);
  }

  @Override
  protected void allocate(int capacity) {
    gains = new float[capacity];
    biases = new float[capacity];
    scores = new float[capacity];
    unfiltered = new long[Bits.words(capacity)];
    condition = 1;
  }

  @Override
  protected void refresh(int slot) {
    Features y = features(slot);
    double gain = 0;
    boolean scored = y != null;
    if (scored && (y.size() > 0 || shiftSquare() > 0)) {
      double parts = square(slot) + shiftSquare();
      double normSquared = parts + 2 * cross(slot);
      scored =
          normSquared > LEAST_NORM * LEAST_NORM
              && normSquared * (WORST_CONDITION * WORST_CONDITION) > 2 * parts;
      gain = scored ? 1 / Math.sqrt(normSquared) : 0;
      if (shiftSquare() > 0 && 2 * parts * gain * gain > condition * condition) {
        condition = Math.sqrt(2 * parts) * gain;
      }
    }
    gains[slot] = (float) gain;
    biases[slot] = scored ? (float) (cross(slot) * gain) : Shortlist.ABSENT;
    Bits.set(unfiltered, slot, y != null && !scored);
  }

  /** Fills {@code nearest} with the slots of the rows nearest to {@code x}. */
  public void search(Features x, Nearest nearest) {
    prepare();
    nearest.clear();
    if (ranges.isBinary() && x.isBinary()) {
      searchBinary(x, nearest);
    } else {
      searchReal(x, nearest);
    }
  }

  /** Here the float dot products are whole numbers, and so already exact. */
  private void searchBinary(Features x, Nearest nearest) {
    int known = 0;
    for (int p = 0; p < x.size(); p++) {
      known += ranges.span(x.index(p)) == 1 ? 1 : 0;
    }
    double norm = Math.sqrt(known);
    float[] dots = dots(x);
    filter(dots, 0, nearest.k(), 4 * FLOAT_ROUNDING * norm);
    for (int i = 0; i < shortlist.size(); i++) {
      int slot = shortlist.slot(i);
      offer(slot, ScaledCosine.distance(dots[slot], norm, Math.sqrt(square(slot))), nearest);
    }
  }

  private void searchReal(Features x, Nearest nearest) {
    takesShortcut = shortcut.suits(x);
    double norm = takesShortcut ? shortcut.aim(x) : exact.aim(x);
    double square = 0;
    double cross = 0;
    for (int p = 0; p < x.size(); p++) {
      int feature = x.index(p);
      double scaled = scaling.inUnits(feature, x.value(p)) * scaling.factor(feature);
      square += scaled * scaled;
      cross += scaled * scaling.shift(feature);
    }
    if (!(norm > LEAST_NORM && norm < GREATEST_NORM)) {
      for (int slot = slots().oldest(); slot != Slots.NONE; slot = slots().newer(slot)) {
        offerExact(slot, nearest);
      }
      return;
    }
    // The dot product errs by its length; the other roundings, and the drift of the kept sums, are
    // a few units of the largest term that a score can hold.
    double own = Math.sqrt(square);
    double largestTerm = own + Math.sqrt(shiftSquare());
    double error =
        FLOAT_ROUNDING * condition * (x.size() * own + (16 + 2 * condition) * largestTerm);
    filter(dots(x), (float) (cross + shiftSquare()), nearest.k(), error);
    for (int i = 0; i < shortlist.size(); i++) {
      offerExact(shortlist.slot(i), nearest);
    }
    for (int slot = Bits.next(unfiltered, 0); slot >= 0; slot = Bits.next(unfiltered, slot + 1)) {
      offerExact(slot, nearest);
    }
  }

  private void filter(float[] dots, float offset, int k, double error) {
    int limit = slots().limit();
    Kernels.active().affine(dots, offset, gains, biases, scores, limit);
    shortlist.select(scores, limit, k, error);
  }

  private void offerExact(int slot, Nearest nearest) {
    Features y = features(slot);
    offer(slot, takesShortcut ? shortcut.distanceTo(y) : exact.distanceTo(y), nearest);
  }

  private void offer(int slot, double distance, Nearest nearest) {
    nearest.offer(slot, distance, slots().arrival(slot));
  }

  @Override
  public long byteSize() {
    return super.byteSize()
        + exact.byteSize()
        + shortcut.byteSize()
        + shortlist.byteSize()
        + 3 * Bytes.of(gains)
        + Bytes.of(unfiltered);
  }
}

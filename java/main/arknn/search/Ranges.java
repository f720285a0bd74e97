package arknn.search;

import arknn.data.Features;
import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * The papers' ranges: for each feature one that starts at [0, 0] and widens to hold every row, and
 * the scaling {@code (x - low) / (high - low)}. A feature whose width is 0 or not finite is left
 * out: it scales to 0.
 */
public final class Ranges {
  /** Ends the list of {@link #shifted} features. */
  public static final int END = Integer.MAX_VALUE;

  private static final double FIXED_ONE = 0x1p38;

  /** Hears of each feature whose scaling has just changed. */
  public interface Listener {
    void moved(int feature, double oldSpan);
  }

  private double[] low = {};
  private double[] high = {};
  private double[] origins = {};
  private double[] spans = {};
  private int[] shifted = {END};
  private int shiftedCount;
  private long shiftSquare; // In fixed point, so that it does not depend on the order of the moves.
  private boolean binary = true;

  public Ranges(int featureCount) {
    grow(featureCount);
  }

  /** Makes room for this many features in all. */
  public void grow(int featureCount) {
    int before = spans.length;
    low = Arrays.copyOf(low, featureCount);
    high = Arrays.copyOf(high, featureCount);
    origins = Arrays.copyOf(origins, featureCount);
    spans = Arrays.copyOf(spans, featureCount);
    Arrays.fill(spans, before, featureCount, Double.POSITIVE_INFINITY);
  }

  /** Takes every range back to [0, 0]. Whatever was scaled by them is then out of date. */
  public void clear() {
    Arrays.fill(low, 0);
    Arrays.fill(high, 0);
    Arrays.fill(origins, 0);
    Arrays.fill(spans, Double.POSITIVE_INFINITY);
    shifted = new int[] {END};
    shiftedCount = 0;
    shiftSquare = 0;
    binary = true;
  }

  /** As {@link #widen(Features, Listener)}, when nothing has been scaled yet. */
  public void widen(Features x) {
    widen(x, (feature, oldSpan) -> {});
  }

  /** Stretches the ranges to hold a row. */
  public void widen(Features x, Listener listener) {
    binary &= x.isBinary();

    for (int p = nextOutside(x, 0); p < x.size(); p = nextOutside(x, p + 1)) {
      stretch(x.index(p), x.value(p), listener);
    }
  }

  private int nextOutside(Features x, int from) {
    return Kernels.active().nextOutside(x.indices(), x.values(), from, x.size(), low, high);
  }

  private void stretch(int feature, double value, Listener listener) {

    double oldSpan = spans[feature];
    if (value < 0 && low[feature] == 0) {
      addShifted(feature);
    }
    low[feature] = Math.min(low[feature], value);
    high[feature] = Math.max(high[feature], value);
    derive(feature);
    listener.moved(feature, oldSpan);
  }

  private void addShifted(int feature) {
    if (shiftedCount + 1 == shifted.length) {
      shifted = Arrays.copyOf(shifted, Math.min(2 * shifted.length, low.length + 1));
    }
    int at = -Arrays.binarySearch(shifted, 0, shiftedCount, feature) - 1;
    System.arraycopy(shifted, at, shifted, at + 1, ++shiftedCount - at);
    shifted[at] = feature;
  }

  private void derive(int feature) {
    double width = high[feature] - low[feature];
    boolean usable = width > 0 && width < Double.POSITIVE_INFINITY;
    shiftSquare -= fixedShiftSquare(feature);
    origins[feature] = usable ? low[feature] : 0;
    spans[feature] = usable ? width : Double.POSITIVE_INFINITY;
    shiftSquare += fixedShiftSquare(feature);
  }

  private long fixedShiftSquare(int feature) {
    double shift = scale(feature, 0);
    return (long) (shift * shift * FIXED_ONE);
  }

  /** The squared norm of an all-zero row, to 2^-38 a feature. */
  public double shiftSquare() {
    return shiftSquare / FIXED_ONE;
  }

  public double scale(int feature, double value) {
    return (value - origins[feature]) / spans[feature];
  }

  /** Scales the values of features 0, 1, 2, ..., in a loop that the JIT compiler vectorises. */
  public void scaleAll(double[] values, double[] scaled) {
    for (int feature = 0; feature < values.length; feature++) {
      scaled[feature] = (values[feature] - origins[feature]) / spans[feature];
    }
  }

  /** The width; infinite for a feature that is left out. */
  public double span(int feature) {
    return spans[feature];
  }

  /**
   * The features that have been negative, whose 0 therefore does not scale to 0: ascending, up to
   * {@link #END}. The caller must not change the array, nor keep it past a widening.
   */
  public int[] shifted() {
    return shifted;
  }

  public int shiftedCount() {
    return shiftedCount;
  }

  /** Whether every value so far was 0 or 1, so that scaling changes none. */
  public boolean isBinary() {
    return binary;
  }

  /** The number of features that have had a value other than 0. */
  public int usedCount() {
    int count = 0;
    for (int feature = 0; feature < low.length; feature++) {
      count += low[feature] < high[feature] ? 1 : 0;
    }
    return count;
  }

  public int featureCount() {
    return low.length;
  }

  public void persist(Archive archive) {
    int used = low.length;
    while (used > 0 && low[used - 1] == high[used - 1]) {
      used--;
    }
    double[] savedLow = archive.doubles(Arrays.copyOf(low, used));
    double[] savedHigh = archive.doubles(Arrays.copyOf(high, used));
    binary = archive.flag(binary);
    if (!archive.isLoading()) {
      return;
    }
    grow(Math.max(low.length, savedLow.length));
    for (int feature = 0; feature < savedLow.length; feature++) {
      low[feature] = savedLow[feature];
      high[feature] = savedHigh[feature];
      derive(feature);
      if (low[feature] < 0) {
        addShifted(feature);
      }
    }
  }
}

package arknn.search.banks;

import arknn.data.Bits;
import arknn.search.Shortlist;
import arknn.search.banks.CosineMetric.Rescaling;
import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * A short list of vectors that a {@link QueryMetric} scores all at once. What a score needs is
 * worked out only when a search comes, so a list that is not searched costs next to nothing.
 */
public abstract class Bank {
  final QueryMetric metric;
  private final int maxSize;
  private int size;

  private long[] stale = {}; // The slots whose vector or norm must be read again.
  private double[] squares = {};
  private double[] doubts = {}; // How far corrections may have moved each square from the truth.
  private boolean corrected;
  private float[] gains = {};
  private float[] biases = {};
  private float[] risks = {};
  private final float[] maxima = new float[Kernels.BLOCK];
  private float risk;
  private float[] dots = {};

  Bank(QueryMetric metric, int maxSize) {
    this.metric = metric;
    this.maxSize = maxSize;
  }

  /** Reads a slot's vector again, and returns its squared norm. */
  abstract double refresh(int slot);

  /** Adds each vector's product with the metric's weights to its element of {@code dots}. */
  abstract void addDots(float[] dots);

  /** The exact distance from the query, given the slot's last dot product. */
  abstract double distanceTo(int slot, float dot);

  /** Of equally near vectors, the one of lower order wins. It is below {@link #size}. */
  int order(int slot) {
    return slot;
  }

  public final int size() {
    return size;
  }

  public final boolean isFull() {
    return size == maxSize;
  }

  final int capacity() {
    return squares.length;
  }

  /** The length that a kernel must cover. */
  final int limit() {
    return Kernels.roundUp(size);
  }

  /** Notes a new vector in a slot, which may be the one after the last. */
  final void changed(int slot) {
    if (slot == capacity()) {
      grow(Kernels.roundUp((int) Math.min(maxSize, slot < 256 ? 4L * slot + 1 : 2L * slot)));
    }
    size = Math.max(size, slot + 1);
    Bits.set(stale, slot, true);
  }

  private void grow(int capacity) {
    stale = Arrays.copyOf(stale, Bits.words(capacity));
    squares = Arrays.copyOf(squares, capacity);
    doubts = Arrays.copyOf(doubts, capacity);
    gains = Arrays.copyOf(gains, capacity);
    biases = Arrays.copyOf(biases, capacity);
    Arrays.fill(biases, size, capacity, Shortlist.ABSENT);
    risks = Arrays.copyOf(risks, capacity);
    dots = new float[capacity];
  }

  final void changedAll() {
    Arrays.fill(stale, -1);
  }

  /** Corrects a squared norm for one feature, whose value may have been rounded to a float. */
  final void correct(int slot, double value, Rescaling change) {
    double oldPart = value * change.oldFactor();
    double part = value * change.factor();
    double before = oldPart + change.oldShift();
    double after = part + change.shift();
    doubts[slot] +=
        4 * QueryMetric.FLOAT_ROUNDING * (Math.abs(before * oldPart) + Math.abs(after * part))
            + 0x1p-40 * (squares[slot] + change.oldShift() + change.shift());
    squares[slot] += after * after - before * before;
    corrected = true;
  }

  /** Scores every slot below {@link #limit}, and returns the most by which a score errs. */
  double score(float[] scores) {
    prepare();
    Arrays.fill(dots, 0, limit(), 0);
    addDots(dots);
    Kernels.active().affine(dots, metric.offset(), gains, biases, scores, limit());
    return metric.error(risk);
  }

  private void prepare() {
    boolean touched = corrected;
    for (int slot = 0; corrected && slot < size; slot++) {
      if (doubts[slot] <= CosineMetric.MOST_DOUBT * squares[slot]) {
        derive(slot);
      } else {
        Bits.set(stale, slot, true);
      }
    }
    corrected = false;
    for (int at = Bits.next(stale, 0); at >= 0 && at < size; at = Bits.next(stale, at + 1)) {
      squares[at] = refresh(at);
      doubts[at] = 0;
      derive(at);
      touched = true;
    }
    if (touched) {
      Arrays.fill(stale, 0);
      Kernels.active().foldMax(risks, limit(), maxima, maxima.length);
      risk = 0;
      for (float maximum : maxima) {
        risk = maximum > risk ? maximum : risk;
      }
    }
  }

  private void derive(int slot) {
    gains[slot] = metric.gain(squares[slot]);
    biases[slot] = metric.bias(squares[slot]);
    risks[slot] = metric.risk(squares[slot]);
  }

  /** The exact distance from the query, after {@link #score}. */
  final double distanceTo(int slot) {
    return metric.isIndifferent() ? 1 : distanceTo(slot, dots[slot]);
  }
}

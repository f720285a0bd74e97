package arknn.search.cosine;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.search.BitIndex;
import arknn.search.FeatureIndex;
import arknn.search.Ranges;
import arknn.search.Slots;
import arknn.simd.Kernels;
import arknn.state.Archive;
import arknn.state.Bytes;
import java.util.Arrays;

/**
 * Rows under {@link Ranges}, stored for a search in two steps: a float filter over all rows, then
 * the exact formula for the few that survive. A subclass supplies the distance.
 *
 * <p>A scaled value is {@code y / span + c}, where {@code c} is what 0 scales to. Any product of
 * two scaled rows therefore follows from the sparse {@link #dots dot product} of their {@code y /
 * span} and from sums that are kept for each row, and corrected when a range moves.
 */
public abstract class ScaledWindow implements Ranges.Listener {
  // This many corrections, to spans that grew at most 64 times, lose under 2^-27 of the sums.

  private static final int MOST_CORRECTIONS = 1 << 14;

  protected final Ranges ranges;
  private final Slots slots;
  private Features[] rows = {};
  private long rowBytes;
  private long arrivals;

  // One of the two is in use: the bits while all rows are binary, and otherwise the floats.
  private BitIndex bits;
  private FeatureIndex index;
  final Scaling scaling;
  private double[] squares; // For each row, Σ (y / span)².
  private double[] crosses; // For each row, Σ c y / span.
  private double shiftSquare; // Σ c².
  private int corrections;
  private boolean outdated = true;
  private long[] changed;
  private float[] dots;

  /** An empty window that will never hold more than {@code maxRows}. */
  protected ScaledWindow(int featureCount, long maxRows) {
    ranges = new Ranges(featureCount);
    slots = new Slots(maxRows);
    scaling = new Scaling(ranges);
  }

  /** Makes the subclass's arrays for this capacity; {@link #refresh} follows for every slot. */
  protected abstract void allocate(int capacity);

  /** Recomputes what the subclass keeps for a slot, which may be empty. */
  protected abstract void refresh(int slot);

  public final Slots slots() {
    return slots;
  }

  /** The row in a slot, or null. */
  public final Features features(int slot) {
    return rows[slot];
  }

  /** The number of rows added after this one. */
  public final long age(int slot) {
    return arrivals - 1 - slots.arrival(slot);
  }

  /** Widens the ranges to hold the row, stores it, and returns its slot. */
  public final int add(Features x) {
    outdated |= bits != null && !x.isBinary();
    ranges.widen(x, this);
    int slot = store(x, arrivals++);
    if (!outdated) {
      enter(slot);
    }
    return slot;
  }

  private int store(Features x, long arrival) {
    int slot = slots.take(arrival);
    if (rows.length < slots.capacity()) {
      rows = Arrays.copyOf(rows, slots.capacity());
      outdated = true;
    }
    rows[slot] = x;
    rowBytes += x.byteSize();
    return slot;
  }

  public final void remove(int slot) {
    Features y = rows[slot];
    rows[slot] = null;
    rowBytes -= y.byteSize();
    slots.release(slot);
    if (outdated) {
      return;
    }
    if (bits != null) {
      bits.toggle(y, slot);
    } else {
      for (int p = 0; p < y.size(); p++) {
        index.remove(y.index(p), slot);
      }
    }
    Bits.set(changed, slot, true);
  }

  private void enter(int slot) {
    Features y = rows[slot];
    double square = 0;
    double cross = 0;
    if (bits != null) {
      bits.toggle(y, slot);
      square = y.size();
    } else {
      for (int p = 0; p < y.size(); p++) {
        int feature = y.index(p);
        float stored = (float) scaling.inUnits(feature, y.value(p));
        stored = stored == 0 ? Float.MIN_NORMAL : stored;
        index.add(feature, slot, stored);
        double scaled = stored * scaling.factor(feature);
        square += scaled * scaled;
        cross += scaled * scaling.shift(feature);
      }
    }
    squares[slot] = square;
    crosses[slot] = cross;
    Bits.set(changed, slot, true);
  }

  @Override
  public final void moved(int feature, double oldOrigin, double oldSpan) {
    if (outdated) {
      return;
    }
    double oldFactor = scaling.factor(feature);
    double oldShift = scaling.shift(feature);
    boolean stored = bits == null && index.count(feature) > 0;
    if (!stored && oldOrigin == 0) {
      scaling.reset(feature);
    } else if (!scaling.follow(feature) || ++corrections > MOST_CORRECTIONS) {
      outdated = true;
      return;
    }
    double factor = scaling.factor(feature);
    double shift = scaling.shift(feature);
    if (shift != oldShift) {
      shiftSquare += shift * shift - oldShift * oldShift;
      Arrays.fill(changed, -1);
    }
    if (stored) {
      correct(
          feature, factor * factor - oldFactor * oldFactor, factor * shift - oldFactor * oldShift);
    }
  }

  private void correct(int feature, double squareChange, double crossChange) {
    float[] column = index.column(feature);
    if (column != null) {
      Kernels.active().addQuadratic(column, 0, squareChange, squares, slots.limit());
      Kernels.active().addQuadratic(column, crossChange, 0, crosses, slots.limit());
      Arrays.fill(changed, -1);
      return;
    }
    index.forEach(
        feature,
        (slot, value) -> {
          squares[slot] += squareChange * value * value;
          crosses[slot] += crossChange * value;
          Bits.set(changed, slot, true);
        });
  }

  /** Brings the index, the sums and the subclass up to date. Call it before a search. */
  protected final void prepare() {
    if (outdated) {
      rebuild();
    }
    int capacity = rows.length;
    for (int word = 0; word < changed.length; word++) {
      for (long rest = changed[word]; rest != 0; rest &= rest - 1) {
        int slot = 64 * word + Long.numberOfTrailingZeros(rest);
        if (slot < capacity) {
          refresh(slot);
        }
      }
      changed[word] = 0;
    }
  }

  private void rebuild() {
    int capacity = slots.capacity();
    rows = Arrays.copyOf(rows, capacity);
    int width = ranges.featureCount();
    bits =
        ranges.isBinary() && BitIndex.fits(width, capacity) ? new BitIndex(width, capacity) : null;
    index = bits == null ? new FeatureIndex(width, capacity) : null;
    squares = new double[capacity];
    crosses = new double[capacity];
    dots = new float[capacity];
    changed = new long[Bits.words(capacity)];
    shiftSquare = 0;
    for (int feature = 0; feature < width; feature++) {
      scaling.reset(feature);
      shiftSquare += scaling.shift(feature) * scaling.shift(feature);
    }
    for (int slot = slots.oldest(); slot != Slots.NONE; slot = slots.newer(slot)) {
      enter(slot);
    }
    Arrays.fill(changed, -1);
    allocate(capacity);
    corrections = 0;
    outdated = false;
  }

  /**
   * For each slot, {@code Σ (x / span) (y / span)} in floats: exact for binary rows under binary
   * ranges, and otherwise within {@code (x.size() + 4) 2^-24} times the product of the two norms.
   * The array is overwritten by the next call.
   */
  protected final float[] dots(Features x) {
    int limit = slots.limit();
    Arrays.fill(dots, 0, limit, 0);
    if (bits != null) {
      bits.addDots(x, dots, limit);
      return dots;
    }
    for (int p = 0; p < x.size(); p++) {
      int feature = x.index(p);
      double factor = scaling.factor(feature);
      double weight = scaling.inUnits(feature, x.value(p)) * factor * factor;
      index.accumulate(feature, (float) weight, dots);
    }
    index.flush(dots, limit);
    return dots;
  }

  /** {@code Σ (y / span)²} of a row, from its values as floats. */
  protected final double square(int slot) {
    return squares[slot];
  }

  /** {@code Σ c y / span} of a row, from its values as floats. */
  protected final double cross(int slot) {
    return crosses[slot];
  }

  /** {@code Σ c²}. */
  protected final double shiftSquare() {
    return shiftSquare;
  }

  /** Rows go oldest first, so after loading they fill the slots from 0 in that order. */
  public final void persist(Archive archive) {
    ranges.persist(archive);
    arrivals = archive.int64(arrivals);
    int[] order = slots.inOrder();
    int size = archive.integer(order.length);
    for (int i = 0; i < size; i++) {
      if (archive.isLoading()) {
        store(Features.persist(archive, null), archive.int64(0));
      } else {
        Features.persist(archive, rows[order[i]]);
        archive.int64(slots.arrival(order[i]));
      }
    }
    outdated |= archive.isLoading();
  }

  public long byteSize() {
    return Bytes.object(96)
        + ranges.byteSize()
        + slots.byteSize()
        + Bytes.shallow(rows)
        + rowBytes
        + (index == null ? 0 : index.byteSize())
        + (bits == null ? 0 : bits.byteSize())
        + scaling.byteSize()
        + 2 * Bytes.of(squares)
        + Bytes.of(changed)
        + Bytes.of(dots);
  }
}

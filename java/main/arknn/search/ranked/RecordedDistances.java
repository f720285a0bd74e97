package arknn.search.ranked;

import static arknn.simd.DistanceKernels.LANES;

import arknn.simd.DistanceKernels;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * The distances between a window's rows, as they were when the newer of each pair arrived.
 *
 * <p>Each row has a strip of its distances to the rows after it, by gap in position. As in the
 * authors' code, these are not moved up when a row leaves from the middle, so they are out of step
 * beyond it.
 *
 * <p>A distance is kept as the two halves of its bits. The upper half is a code that sorts nearly
 * as the distance does. The lower is left out while all distances are roots of whole numbers.
 */
public final class RecordedDistances {
  /** Gap {@code g} is at {@code PAD + g} in a strip; a smaller gap reads as farther than any. */
  private static final int PAD = LANES - 1;

  /** Below this distance, the upper half tells the roots of whole numbers apart. */
  private static final double WHOLE_LIMIT = 256;

  private final int maxRows;
  private final int reach;
  private int[] strips = {}; // Where each row's strip begins, by position; then the free ones.
  private int[] upper = {};
  private int[] lower; // Null while the distances are roots of whole numbers.
  private int size;
  private int greatest;

  /** Keeps the distances of rows that are at most {@code reach} positions apart. */
  public RecordedDistances(int maxRows, int reach) {
    this.maxRows = maxRows;
    this.reach = reach;
  }

  /**
   * Adds a row, given its distance to each row present.
   *
   * @param whole whether these are roots of whole numbers
   */
  public void append(double[] distances, boolean whole) {
    if (size == strips.length || strips.length > 8L * size + 64) {
      layOut((int) Math.min(maxRows + 1L, size + size / 4 + 32));
    }
    int from = Math.max(0, size - reach);
    int most = greatest;
    for (int older = from; older < size; older++) {
      int code = DistanceKernels.code(distances[older]);
      upper[index(older, size)] = code;
      most = Math.max(most, code);
    }
    greatest = most;
    if (lower == null && !(whole && DistanceKeys.distance(greatest, 0) < WHOLE_LIMIT)) {
      addLowerHalves();
    }
    for (int older = from; lower != null && older < size; older++) {
      lower[index(older, size)] = (int) Double.doubleToRawLongBits(distances[older]);
    }
    size++;
  }

  private int index(int older, int newer) {
    return strips[older] + PAD + newer - older;
  }

  /** The gaps that a row has distances for. */
  private int gaps(int position) {
    return Math.min(reach, size - 1 - position);
  }

  private void layOut(int capacity) {
    int stride = PAD + 1 + Math.min(capacity, reach);
    // The last strip, too, can be read a whole vector at a time.
    int[] newUpper = new int[Math.addExact(Math.multiplyExact(capacity, stride), LANES)];
    int[] newLower = lower == null ? null : new int[newUpper.length];
    int[] newStrips = new int[capacity];
    for (int i = 0; i < capacity; i++) {
      newStrips[i] = i * stride;
      Arrays.fill(newUpper, i * stride, i * stride + PAD + 1, DistanceKernels.FARTHEST);
    }
    for (int i = 0; i < size; i++) {
      System.arraycopy(upper, strips[i], newUpper, i * stride, PAD + 1 + gaps(i));
      if (lower != null) {
        System.arraycopy(lower, strips[i], newLower, i * stride, PAD + 1 + gaps(i));
      }
    }
    strips = newStrips;
    upper = newUpper;
    lower = newLower;
  }

  private void addLowerHalves() {
    lower = new int[upper.length];
    for (int at = 0; at < upper.length; at++) {
      double rough = DistanceKeys.distance(upper[at], 0);
      lower[at] = (int) Double.doubleToRawLongBits(Math.sqrt(Math.rint(rough * rough)));
    }
  }

  public void remove(int position, int count) {
    int[] freed = Arrays.copyOfRange(strips, position, position + count);
    size -= count;
    System.arraycopy(strips, position + count, strips, position, size - position);
    System.arraycopy(freed, 0, strips, size, count);
  }

  /** Makes the sort keys of sixteen rows from {@code first} on, against {@code count} older. */
  void gatherKeys(int start, int count, int first, int indexMask, int[] keys) {
    int offset = PAD + first - start;
    DistanceKernels.active().gatherKeys(upper, strips, start, count, offset, indexMask, keys);
  }

  /** A bound on the squares while they are all whole numbers; otherwise infinite. */
  double wholeSquareBound() {
    double farthest = DistanceKeys.distance(greatest + 1, 0);
    return lower == null ? farthest * farthest : Double.POSITIVE_INFINITY;
  }

  /** A number that sorts as the distance between two positions does. */
  double between(int older, int newer) {
    int at = index(older, newer);
    return DistanceKeys.distance(upper[at], lower == null ? 0 : lower[at]);
  }

  public void persist(Archive archive, int rows) {
    if (archive.isLoading()) {
      layOut(rows);
      size = rows;
    }
    greatest = archive.integer(greatest);
    if (archive.flag(lower != null) && archive.isLoading()) {
      lower = new int[upper.length];
    }
    for (int older = 0; older < size; older++) {
      for (int gap = 1; gap <= gaps(older); gap++) {
        int at = index(older, older + gap);
        upper[at] = archive.integer(upper[at]);
        if (lower != null) {
          lower[at] = archive.integer(lower[at]);
        }
      }
    }
  }
}

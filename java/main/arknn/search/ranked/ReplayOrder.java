package arknn.search.ranked;

import static arknn.simd.DistanceKernels.LANES;

/**
 * The rows before a replayed row, by recorded distance; of equals, the older first.
 *
 * <p>Where a {@link QueryOrder} spreads one query over the sixteen lanes, this sorts sixteen
 * consecutive rows, one to a lane. The {@link DistanceKeys keys} are shortened distances, so a run
 * of equal ones is put in its exact order when it is reached.
 */
public final class ReplayOrder implements NeighbourOrder {
  private final RecordedDistances recorded;
  private final LaneSort lanes = new LaneSort();
  private int[] keys = {};
  private int start;
  private int first;
  private int indexMask;
  private boolean exactKeys;

  private int lane;
  private int size;
  private int ready;

  public ReplayOrder(RecordedDistances recorded) {
    this.recorded = recorded;
  }

  /** Prepares up to sixteen rows, {@code from} up to {@code to}, to see those from a start on. */
  public void load(int windowStart, int from, int to) {
    start = windowStart;
    first = from;
    int count = to - 1 - start;
    indexMask = DistanceKeys.indexMask(count);
    exactKeys = DistanceKeys.separates(recorded.wholeSquareBound(), indexMask);
    if (keys.length < LANES * count) {
      keys = new int[LANES * (count + count / 4)];
    }
    recorded.gatherKeys(start, count, first, indexMask, keys);
    lanes.start(keys, count);
  }

  /** Turns to one of the loaded rows. */
  public void turnTo(int position) {
    lane = position - first;
    size = position - start;
    ready = exactKeys ? size : 0;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int position(int rank) {
    while (rank >= ready) {
      advance();
    }
    return start + (key(rank) & indexMask);
  }

  private int key(int rank) {
    return lanes.key(lane, rank);
  }

  /** A rank is ready once the key after it is known to differ. */
  private void advance() {
    int end = ready + 1;
    for (; end < size && sharesKey(end); end++) {
      insertExactly(end);
    }
    int known = Math.min(size, lanes.depth());
    while (end + 1 < known && !sharesKey(end + 1)) {
      end++;
    }
    ready = end;
  }

  /** Whether a rank has the shortened distance of the one before. */
  private boolean sharesKey(int rank) {
    return (key(rank) ^ key(rank - 1)) <= indexMask;
  }

  /** The run comes in order of position, which an insertion sort keeps among equals. */
  private void insertExactly(int rank) {
    key(Math.min(rank + 1, size - 1)); // The deepest sorted key must stay where it is.
    int moving = key(rank);
    double distance = distance(moving);
    int at = rank;
    for (; at > ready && distance < distance(key(at - 1)); at--) {
      lanes.put(lane, at, key(at - 1));
    }
    lanes.put(lane, at, moving);
  }

  private double distance(int key) {
    return recorded.between(start + (key & indexMask), first + lane);
  }
}

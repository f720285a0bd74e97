package arknn.search.ranked;

import static arknn.simd.DistanceKernels.LANES;

import arknn.data.Features;
import arknn.simd.DistanceKernels;
import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * A stretch of a window's positions by distance from a query, sorted only as far as they are asked
 * for. Of equal distances, either the older always comes first or the newer.
 *
 * <p>The {@link DistanceKeys keys} are dealt into sixteen lanes, which are sorted side by side and
 * then merged.
 */
public final class QueryOrder implements NeighbourOrder {
  private final boolean newerFirst;
  private double[] distances;
  private int from;
  private int flip; // Turns an offset from the first position into an index, and back.
  private int size;
  private int indexMask;
  private boolean exactKeys;

  private int[] keys = {};
  private final LaneSort lanes = new LaneSort();
  private final int[] heads = new int[LANES];
  private final int[] taken = new int[LANES];
  private int least;
  private int[] positions = {};
  private int ready;

  private QueryOrder(boolean newerFirst) {
    this.newerFirst = newerFirst;
  }

  public static QueryOrder olderFirst() {
    return new QueryOrder(false);
  }

  public static QueryOrder newerFirst() {
    return new QueryOrder(true);
  }

  public void rank(DistanceWindow rows, Features x) {
    rank(rows, x, 0, rows.size());
  }

  /** It holds until the window changes or measures another query. */
  public void rank(DistanceWindow rows, Features x, int from, int to) {
    distances = rows.distances(x);
    this.from = from;
    size = to - from;
    indexMask = DistanceKeys.indexMask(2 * size); // A spare bit keeps keys below the end marks.
    flip = newerFirst ? indexMask >>> 1 : 0;
    exactKeys = DistanceKeys.separates(rows.wholeSquareBound(), indexMask);
    // Every lane ends in a key above all others, so none runs dry in the merge.
    int length = Kernels.roundUp(size) + LANES;
    if (keys.length < length) {
      keys = new int[length + length / 4];
      positions = new int[keys.length];
    }
    DistanceKernels.active().makeKeys(distances, from, size, indexMask, flip, keys);
    Arrays.fill(keys, size, length, Integer.MAX_VALUE);
    lanes.start(keys, length / LANES);
    for (int lane = 0; lane < LANES; lane++) {
      taken[lane] = 0;
      heads[lane] = lanes.key(lane, 0);
    }
    findLeast();
    ready = 0;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int position(int rank) {
    while (rank >= ready) {
      takeRun();
    }
    return positions[rank];
  }

  public double distance(int rank) {
    return distances[position(rank)];
  }

  /** Takes the next key and all that may be as near, in their exact order. */
  private void takeRun() {
    int first = ready;
    int key;
    do {
      key = least;
      int offset = (key & indexMask) ^ flip;
      int position = from + offset;
      int at = ready++;
      for (; at > first && distances[position] < distances[positions[at - 1]]; at--) {
        positions[at] = positions[at - 1];
      }
      positions[at] = position;
      int lane = offset & (LANES - 1);
      heads[lane] = lanes.key(lane, ++taken[lane]);
      findLeast();
    } while (!exactKeys && ready < size && (key ^ least) <= indexMask);
  }

  private void findLeast() {
    int[] h = heads; // Four short chains, as one long one waits for each step.
    int a = Math.min(Math.min(h[0], h[1]), Math.min(h[2], h[3]));
    int b = Math.min(Math.min(h[4], h[5]), Math.min(h[6], h[7]));
    int c = Math.min(Math.min(h[8], h[9]), Math.min(h[10], h[11]));
    int d = Math.min(Math.min(h[12], h[13]), Math.min(h[14], h[15]));
    least = Math.min(Math.min(a, b), Math.min(c, d));
  }
}

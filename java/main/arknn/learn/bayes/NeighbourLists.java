package arknn.learn.bayes;

import arknn.data.Features;
import arknn.search.Nearest;
import arknn.search.Shortlist;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.ScaledEuclidean;
import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * For each row of a window, by slot, its k nearest other rows; of equals, the older. {@link
 * PairScores} settle all but near ties, which the exact distance decides.
 */
final class NeighbourLists {
  private static final int[] NONE = {};

  private final DistanceWindow rows;
  private final ScaledEuclidean metric;
  private final PairScores scores;
  private final Shortlist shortlist = new Shortlist();
  private final Nearest nearest;
  private int[][] members = {};
  private float[] floors = {}; // A row that scores lower is not in the list, and cannot enter it.
  private int[] reaching = {};

  NeighbourLists(DistanceWindow rows, ScaledEuclidean metric, PairScores scores, int k) {
    this.rows = rows;
    this.metric = metric;
    this.scores = scores;
    nearest = new Nearest(k);
  }

  /** In no particular order. The caller must not change the array. */
  int[] of(int slot) {
    return members[slot];
  }

  /** Whether a row with this score may be in the list of a slot. */
  boolean mayHold(int slot, float score) {
    return score >= floors[slot];
  }

  /** Whether a new row with this score may enter the list of a slot. */
  boolean mayAdmit(int slot, float score, boolean exactScores) {
    return exactScores ? score > floors[slot] : score >= floors[slot];
  }

  /** Finds a row's list anew. */
  void redo(int slot) {
    if (members.length < rows.capacity()) {
      members = Arrays.copyOf(members, rows.capacity());
      floors = Arrays.copyOf(floors, members.length);
      reaching = new int[members.length + 1];
    }
    float[] own = scores.of(slot);
    double error = scores.error(slot);
    shortlist.select(own, rows.limit(), nearest.k(), error);
    int size = Math.min(nearest.k(), shortlist.size());
    if (members[slot] == null || members[slot].length != size) {
      members[slot] = size == 0 ? NONE : new int[size];
    }
    if (shortlist.size() > size) {
      rankShortlist(slot, error);
    }
    for (int i = 0; i < size; i++) {
      members[slot][i] = shortlist.size() > size ? nearest.id(i) : shortlist.slot(i);
    }
    setFloor(slot);
  }

  /** Adapts a list's floor to corrected scores; returns whether no other row comes near it. */
  boolean survives(int slot) {
    setFloor(slot);
    return members[slot].length == nearest.k()
        && Kernels.active().collectAtLeast(scores.of(slot), rows.limit(), floors[slot], reaching)
            == nearest.k();
  }

  private void setFloor(int slot) {
    float[] own = scores.of(slot);
    double error = scores.error(slot);
    float lowest = 0;
    for (int member : members[slot]) {
      lowest = own[member] < lowest ? own[member] : lowest;
    }
    float floor = error == 0 ? lowest : Math.nextDown((float) (lowest - 2 * error));
    floors[slot] = members[slot].length < nearest.k() ? -Float.MAX_VALUE : floor;
  }

  private void rankShortlist(int slot, double error) {
    float[] own = scores.of(slot);
    nearest.clear();
    for (int i = 0; i < shortlist.size(); i++) {
      int other = shortlist.slot(i);
      nearest.offer(other, -own[other], rows.arrivalIn(other));
    }
    if (metric.ranges().isBinary()) {
      return; // The scores are whole numbers.
    }
    double certain = 2 * error - nearest.distance(nearest.k() - 1);
    Features x = rows.rowIn(slot).features();
    nearest.clear();
    for (int i = 0; i < shortlist.size(); i++) {
      int other = shortlist.slot(i);
      double distance = own[other] > certain ? -1 : metric.between(x, rows.rowIn(other).features());
      nearest.offer(other, distance, rows.arrivalIn(other));
    }
  }
}

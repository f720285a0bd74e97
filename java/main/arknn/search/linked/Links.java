package arknn.search.linked;

import arknn.state.Archive;
import java.util.Arrays;

/**
 * For each slot, the slots of some rows that were found near its row. A link to a row that has left
 * leads to the one that took its slot, which does no harm.
 */
final class Links {
  static final int DEGREE = 12;

  /** A new row takes this many links, and leaves the others to rows that will come. */
  static final int AT_FIRST = 8;

  private static final int LINK_BITS = 15;

  private int[] targets = {}; // A link that is not in use leads to its own slot.
  private float[] similarities = {};
  private float[] crowdings = {}; // By slot.

  void grow(int capacity) {
    targets = Arrays.copyOf(targets, DEGREE * capacity);
    similarities = Arrays.copyOf(similarities, DEGREE * capacity);
    crowdings = Arrays.copyOf(crowdings, capacity);
  }

  void clear(int slot) {
    Arrays.fill(targets, DEGREE * slot, DEGREE * (slot + 1), slot);
    Arrays.fill(similarities, DEGREE * slot, DEGREE * (slot + 1), 0);
    crowdings[slot] = 0;
  }

  /** The mean similarity of a row's links, but for the first ones, which later rows cannot take. */
  float crowding(int slot) {
    return crowdings[slot];
  }

  private float mean(int slot) {
    float sum = 0;
    int count = 0;
    for (int at = DEGREE * slot + AT_FIRST / 2; at < DEGREE * (slot + 1); at++) {
      sum += similarities[at];
      count += -Float.floatToRawIntBits(similarities[at]) >>> 31;
    }
    return sum / Math.max(1, count);
  }

  int target(int slot, int link) {
    return targets[DEGREE * slot + link];
  }

  /** Links a new row and its neighbour of some rank, both ways. */
  void join(int slot, int rank, int neighbour, float similarity) {
    targets[DEGREE * slot + rank] = neighbour;
    similarities[DEGREE * slot + rank] = similarity;
    crowdings[slot] = rank < AT_FIRST / 2 ? 0 : mean(slot);
    // A row's first links stay: they were made when rows were fewer, so they reach further.
    // Positive floats order as their bits do, and the lowest of those can carry the link's number.
    int least = Integer.MAX_VALUE;
    for (int link = AT_FIRST / 2; link < DEGREE; link++) {
      int bits = Float.floatToRawIntBits(similarities[DEGREE * neighbour + link]);
      least = Math.min(least, (bits & ~LINK_BITS) | link);
    }
    int weakest = DEGREE * neighbour + (least & LINK_BITS);
    if (similarity >= similarities[weakest]) {
      targets[weakest] = slot;
      similarities[weakest] = similarity;
      crowdings[neighbour] = mean(neighbour);
    }
  }

  void persist(Archive archive) {
    targets = archive.ints(targets);
    similarities = archive.floats(similarities);
    crowdings = new float[targets.length / DEGREE];
    for (int slot = 0; slot < crowdings.length; slot++) {
      crowdings[slot] = mean(slot);
    }
  }
}

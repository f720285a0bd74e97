package arknn.learn.plus;

import arknn.search.linked.Neighbours;
import arknn.state.Archive;

/**
 * Notices a slow drift, which raises no alarm. While nothing changes, the nearer of two rows is the
 * likelier to be right. So the older half of the rows within reach is stale once its rows keep
 * losing to newer ones that are further away.
 */
final class Ageing {
  private static final float SLACK = 0.25f;
  private static final float THRESHOLD = 14;
  private static final int LEAST_KEPT = 100;

  private double losses;

  /** Notes the row last searched for, and returns whether the older half is stale. */
  boolean watch(Labelset truth, float weight, Memory memory) {
    int middle = memory.reach() / 2;
    Neighbours nearest = memory.search.longTerm();
    if (middle < LEAST_KEPT
        || nearest.size() == 0
        || nearest.age(0) < middle
        || nearest.age(0) >= memory.reach()) {
      return false;
    }
    for (int rank = 1; rank < nearest.size(); rank++) {
      if (nearest.age(rank) < middle) {
        float loss =
            truth.agreement(memory.labelset(nearest.age(rank)))
                - truth.agreement(memory.labelset(nearest.age(0)));
        losses = Math.max(0, losses + weight * (loss - SLACK * Math.abs(loss)));
        break;
      }
    }
    boolean stale = losses > THRESHOLD;
    losses = stale ? 0 : losses;
    return stale;
  }

  void persist(Archive archive) {
    losses = archive.real(losses);
  }
}

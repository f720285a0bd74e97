package arknn.learn.plus;

import arknn.search.linked.Neighbours;
import arknn.state.Archive;

/**
 * Decides when old rows have gone stale. The rows within reach are split at the last drift alarm,
 * or else in the middle. While nothing changes, the nearer of two rows is the likelier to be right.
 * So the older part is stale once its rows keep losing to newer ones that are further away.
 */
final class Ageing {
  private static final float SLACK = 0.15f;
  private static final float THRESHOLD = 10;
  private static final int ALARM_LASTS = 1000;
  private static final int LEAST_KEPT = 200;

  private int sinceAlarm = ALARM_LASTS;
  private double lossesAtAlarm;
  private double lossesInMiddle;

  void alarm(int rowsSinceChange) {
    if (lossesAtAlarm < THRESHOLD / 4 || sinceAlarm >= ALARM_LASTS) {
      sinceAlarm = rowsSinceChange - 1;
      lossesAtAlarm = 0;
    }
  }

  /** Notes the row last searched for. Returns how many rows are still good, or -1 if all are. */
  int watch(Labelset truth, float weight, Memory memory) {
    int good = -1;
    int middle = memory.reach() / 2;
    if (middle >= LEAST_KEPT) {
      lossesInMiddle = Math.max(0, lossesInMiddle + weight * loss(truth, middle, memory));
      good = lossesInMiddle > THRESHOLD ? middle : good;
    }
    if (sinceAlarm < Math.min(ALARM_LASTS, memory.reach())) {
      lossesAtAlarm = Math.max(0, lossesAtAlarm + weight * loss(truth, sinceAlarm, memory));
      good = lossesAtAlarm > THRESHOLD ? sinceAlarm : good;
    }
    sinceAlarm = Math.min(ALARM_LASTS, sinceAlarm + 1);
    if (good >= 0) {
      lossesInMiddle = 0;
      lossesAtAlarm = 0;
      sinceAlarm = ALARM_LASTS;
    }
    return good;
  }

  /** By how much the nearest row loses, if it is older than the split, to the nearest newer one. */
  private static float loss(Labelset truth, int split, Memory memory) {
    Neighbours nearest = memory.window.longTerm();
    int rank = 0;
    while (rank < nearest.size() && nearest.age(rank) >= split) {
      rank++;
    }
    int newer = rank < nearest.size() ? nearest.age(rank) : newerAtShorterTerms(split, memory);
    // Of equally near rows the newer comes first, but an older one is as good a witness.
    int older = 0;
    while (older < nearest.size() && nearest.age(older) < split) {
      older++;
    }
    if (newer < 0
        || older == nearest.size()
        || nearest.age(older) >= memory.reach()
        || nearest.similarity(older) < nearest.similarity(0)) {
      return 0;
    }
    float loss =
        truth.agreement(memory.get(newer).labelset)
            - truth.agreement(memory.get(nearest.age(older)).labelset);
    return loss - SLACK * Math.abs(loss);
  }

  private static int newerAtShorterTerms(int split, Memory memory) {
    for (int term = 0; term < 2; term++) {
      Neighbours found = term == 0 ? memory.window.mediumTerm() : memory.window.shortTerm();
      for (int rank = 0; rank < found.size(); rank++) {
        if (found.age(rank) < split) {
          return found.age(rank);
        }
      }
    }
    return -1;
  }

  void persist(Archive archive) {
    sinceAlarm = archive.integer(sinceAlarm);
    lossesAtAlarm = archive.real(lossesAtAlarm);
    lossesInMiddle = archive.real(lossesInMiddle);
  }
}

package arknn.learn.plus;

/** Picks, of the leading labelsets and the likeliest one, that of the best expected score. */
final class Chooser {
  /** An unlisted truth is taken to have this many labels more than expected. */
  private static final float UNLISTED_EXTRA = 0.5f;

  private static final float NEGLIGIBLE = 0.005f;

  private final Goal goal;
  private final Candidates candidates;
  private int[] likely = {};
  private int likelyCount;

  Chooser(Goal goal, Candidates candidates) {
    this.goal = goal;
    this.candidates = candidates;
  }

  /** Returns a candidate's number. */
  int choose(float[] chances) {
    if (likely.length < chances.length) {
      likely = new int[chances.length];
    }
    int best = 1;
    likelyCount = 0;
    for (int c = 1; c < candidates.count; c++) {
      best = chances[c] > chances[best] ? c : best;
      likely[likelyCount] = c;
      likelyCount += chances[c] > NEGLIGIBLE ? 1 : 0;
    }
    float bestScore = expectedScore(best, chances);
    for (int c = 1; c < candidates.leadingEnd; c++) {
      float score = expectedScore(c, chances);
      if (score > bestScore) {
        best = c;
        bestScore = score;
      }
    }
    return best;
  }

  private float expectedScore(int choice, float[] chances) {
    int size = candidates.sizes[choice];
    if (size == 0) {
      return (goal.subset + goal.accuracy + goal.fMeasure) * chances[choice];
    }
    float unlistedSize = Math.max(1, candidates.expected) + UNLISTED_EXTRA;
    float score = goal.subset * chances[choice];
    score +=
        chances[Candidates.UNLISTED] * goal.credit(candidates.masses[choice], size + unlistedSize);
    for (int i = 0; i < likelyCount; i++) {
      int truth = likely[i];
      int overlap = candidates.overlap(choice, truth);
      score += chances[truth] * goal.credit(overlap, size + candidates.sizes[truth]);
    }
    return score;
  }
}

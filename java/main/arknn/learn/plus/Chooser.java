package arknn.learn.plus;

import java.util.Arrays;

/** Picks, of the leading labelsets and the likeliest one, that of the best expected score. */
final class Chooser {
  /** An unlisted truth is taken to have this many labels more than expected. */
  private static final float UNLISTED_EXTRA = 0.5f;

  private static final float NEGLIGIBLE = 0.005f;

  private final Goal goal;
  private final Candidates candidates;
  private int[] likely = {};
  private int[] overlaps = {};
  private int likelyCount;

  Chooser(Goal goal, Candidates candidates) {
    this.goal = goal;
    this.candidates = candidates;
  }

  /** Returns a candidate's number. */
  int choose(float[] chances) {
    if (likely.length < chances.length) {
      likely = new int[chances.length];
      overlaps = new int[chances.length];
    }
    int likeliest = 1;
    likelyCount = 0;
    for (int c = 1; c < candidates.count; c++) {
      likeliest = chances[c] > chances[likeliest] ? c : likeliest;
      likely[likelyCount] = c;
      likelyCount += chances[c] > NEGLIGIBLE ? 1 : 0;
    }
    int best = likeliest;
    Arrays.fill(overlaps, 0);
    include(likeliest, 0);
    float bestScore = expectedScore(likeliest, chances);
    Arrays.fill(overlaps, 0);
    for (int c = 1; c < candidates.leadingEnd; c++) {
      include(c, candidates.sizes[c - 1]);
      float score = expectedScore(c, chances);
      if (score > bestScore) {
        best = c;
        bestScore = score;
      }
    }
    return best;
  }

  /** Counts the overlaps of a choice's members, from a position on, with each likely truth. */
  private void include(int choice, int from) {
    int[] members = candidates.members(choice);
    for (int at = from; at < candidates.sizes[choice]; at++) {
      int label = members[at];
      int rank = choice < candidates.leadingEnd ? at : candidates.rankOf(label);
      for (int i = 0; i < likelyCount; i++) {
        int truth = likely[i];
        boolean has =
            truth < candidates.leadingEnd
                ? rank < candidates.sizes[truth]
                : candidates.stored[truth].labels.has(label);
        overlaps[i] += has ? 1 : 0;
      }
    }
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
      score += chances[likely[i]] * goal.credit(overlaps[i], size + candidates.sizes[likely[i]]);
    }
    return score;
  }
}

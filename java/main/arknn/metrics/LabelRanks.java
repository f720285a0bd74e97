package arknn.metrics;

import arknn.data.Forecast;
import arknn.data.Labels;
import java.util.Arrays;

/**
 * Where a forecast's scores place one row's present labels, among its known ones. Tied labels all
 * take the lowest of their places, as in scikit-learn. Labels without a score cost no time.
 */
final class LabelRanks {
  private double[] presentScores = new double[8];
  private double[] absentScores = new double[8];
  private int scoredPresent;
  private int scoredAbsent;

  /** Whether the label of highest score (of equals, the first) is present. */
  boolean topIsPresent;

  /** The present labels whose score is 0. The figures below leave them out. */
  int buried;

  /** The pairs of a present label and an absent one that scores at least as much. */
  long misordered;

  /** The lowest place of a present label, from 1. */
  int deepest;

  /** The sum, over the present labels, of the precision at their places. */
  double precisions;

  void rank(Labels truth, Forecast forecast, int presentCount, LabelsSoFar labels) {
    scoredPresent = 0;
    scoredAbsent = 0;
    int top = 0;
    while (!truth.isKnown(top)) {
      top++;
    }
    double topScore = 0;
    long[] scored = forecast.scored();
    for (int word = 0; word < scored.length; word++) {
      for (long rest = scored[word] & ~truth.missingWord(word); rest != 0; rest &= rest - 1) {
        int label = 64 * word + Long.numberOfTrailingZeros(rest);
        double score = forecast.score(label);
        if (score > topScore) {
          top = label;
          topScore = score;
        }
        if (score > 0) {
          labels.rank(label);
          add(score, truth.has(label));
        }
      }
    }
    topIsPresent = truth.has(top);
    buried = presentCount - scoredPresent;
    place();
  }

  private void add(double score, boolean present) {
    if (present) {
      presentScores = roomy(presentScores, scoredPresent);
      presentScores[scoredPresent++] = score;
    } else {
      absentScores = roomy(absentScores, scoredAbsent);
      absentScores[scoredAbsent++] = score;
    }
  }

  private static double[] roomy(double[] scores, int used) {
    return used < scores.length ? scores : Arrays.copyOf(scores, 2 * used);
  }

  private void place() {
    misordered = 0;
    deepest = 0;
    precisions = 0;
    for (int i = 0; i < scoredPresent; i++) {
      int presentAbove = countAtLeast(presentScores, scoredPresent, presentScores[i]);
      int absentAbove = countAtLeast(absentScores, scoredAbsent, presentScores[i]);
      misordered += absentAbove;
      deepest = Math.max(deepest, presentAbove + absentAbove);
      precisions += presentAbove / (double) (presentAbove + absentAbove);
    }
  }

  private static int countAtLeast(double[] scores, int count, double bound) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      found += scores[i] >= bound ? 1 : 0;
    }
    return found;
  }
}

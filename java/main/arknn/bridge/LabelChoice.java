package arknn.bridge;

import arknn.data.Bits;
import arknn.data.Forecast;
import arknn.io.plan.Plan;
import arknn.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Which of a forecast's labels a caller is given. Retired and spare ones never are. */
final class LabelChoice {
  private LabelChoice() {}

  /**
   * The labels of an answer, likeliest first: with no limit, those that it predicts.
   *
   * @param top if above 0, this many of the likeliest
   * @param threshold if not NaN, all that are at least this likely
   */
  static int[] likeliest(Plan plan, Forecast answer, int top, double threshold) {
    long[] candidates = top > 0 || threshold >= 0 ? answer.scored() : answer.predicted();
    List<Integer> labels = new ArrayList<>();
    for (int label = Bits.next(candidates, 0);
        label >= 0;
        label = Bits.next(candidates, label + 1)) {
      boolean likely = answer.score(label) > 0 || answer.predicts(label);
      if (plan.isLive(label) && likely && !(answer.score(label) < threshold)) {
        labels.add(label);
      }
    }
    labels.sort(Comparator.comparingDouble(label -> -answer.score(label)));
    int[] likeliest = new int[top > 0 ? Math.min(top, labels.size()) : labels.size()];
    Arrays.setAll(likeliest, labels::get);
    return likeliest;
  }

  /** Turns the votes for classes into probabilities, and predicts one class. */
  static void chooseClass(Plan plan, Forecast out, boolean untrained) {
    double votes = 0;
    int classes = 0;
    int best = -1;
    for (int label = 0; label < plan.labelCount(); label++) {
      if (plan.isLive(label)) {
        classes++;
        votes += out.score(label);
        best = best < 0 || beats(plan, out, label, best, untrained) ? label : best;
      }
    }
    for (int label = 0; label < out.labelCount(); label++) {
      double share = votes == 0 ? 1.0 / classes : out.score(label) / votes;
      out.set(label, plan.isLive(label) ? share : 0, label == best);
    }
  }

  /** Classes may be numbered as they come, so a blind guess of number 0 would be the row's own. */
  private static boolean beats(Plan plan, Forecast out, int label, int best, boolean untrained) {
    if (untrained) {
      return Words.compare(plan.label(label), plan.label(best)) < 0;
    }
    return out.score(label) > out.score(best) || out.predicts(label);
  }
}

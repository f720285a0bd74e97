package arknn.learn.plus;

import arknn.state.Archive;
import java.util.Arrays;

/**
 * For each label, the probability from which to predict it if macro-F is the goal. The best
 * threshold is half the F that it achieves, so each label's running F sets its own (Busa-Fekete and
 * others, "Online F-measure optimization", 2015).
 */
final class MacroThresholds {
  private static final float START = 0.17f;
  private static final float START_WEIGHT = 12;
  private static final float KEEP = 0.999f;

  private float[] hits = {};
  private float[] occasions = {}; // The times that a label was predicted, plus those it was there.

  void widen(int labelCount) {
    if (labelCount > hits.length) {
      hits = Arrays.copyOf(hits, labelCount + labelCount / 2);
      occasions = Arrays.copyOf(occasions, hits.length);
    }
  }

  float of(int label) {
    return (hits[label] + START * START_WEIGHT) / (occasions[label] + START_WEIGHT);
  }

  void learn(Question question, Verdict verdict, Labelset truth) {
    for (int i = 0; i < verdict.count; i++) {
      if (verdict.predicted[i] && verdict.truths[i] != Verdict.UNKNOWN) {
        count(question.labels[i], verdict.truths[i] == Verdict.PRESENT);
      }
    }
    for (int label : truth.members) {
      count(label, false);
    }
  }

  private void count(int label, boolean hit) {
    hits[label] = KEEP * hits[label] + (hit ? 1 : 1e-9f);
    occasions[label] = KEEP * occasions[label] + 1;
  }

  void persist(Archive archive) {
    hits = archive.floats(hits);
    occasions = archive.floats(occasions);
  }
}

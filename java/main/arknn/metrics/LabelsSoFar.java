package arknn.metrics;

import java.util.BitSet;

/**
 * The labels that the metrics are taken over: those that the source declares, and any that a row
 * has had or been given so far. The stream's own list will not do, because it reads ahead.
 */
final class LabelsSoFar {
  private final BitSet met = new BitSet();
  private final BitSet ranked = new BitSet();
  private int metCount;
  private int rankedCount;

  LabelsSoFar(int declared) {
    met.set(0, declared);
    ranked.set(0, declared);
    metCount = declared;
    rankedCount = declared;
  }

  void meet(int[] labels) {
    for (int label : labels) {
      meet(label);
    }
  }

  void meet(int label) {
    if (!met.get(label)) {
      met.set(label);
      metCount++;
      rank(label);
    }
  }

  /** A label that a learner only scores has a place in its rankings, and counts nowhere else. */
  void rank(int label) {
    if (!ranked.get(label)) {
      ranked.set(label);
      rankedCount++;
    }
  }

  int count() {
    return metCount;
  }

  int rankedCount() {
    return rankedCount;
  }

  int[] toArray() {
    return met.stream().toArray();
  }
}

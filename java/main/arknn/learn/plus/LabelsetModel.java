package arknn.learn.plus;

import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * Gives each candidate labelset a chance: a softmax model that corrects the product of the labels'
 * probabilities by what is known of whole sets.
 */
final class LabelsetModel {
  private static final int INDEPENDENT = 0; // Its log chance, if labels were independent.
  private static final int VOTE = 1;
  private static final int LAST = 2; // It is the last row's.
  private static final int COUNT = 3; // How many stored rows have it.
  private static final int SIZE_SHARE = 4; // What share of them have as many labels.
  private static final int EXCESS = 5; // Its size less the expected one.
  private static final int IS_UNLISTED = 6;
  private static final int SHARP = 7;
  static final int SIGNALS = 8;

  private static final float[] START = {0.65f, 1.5f, 0.1f, 0.2f, 0.4f, 0.1f, 0.5f, 0.2f};
  private static final float STIFFNESS = 10;
  private static final float LEAST_LOG_CHANCE = -30;
  private static final float GREATEST_EXCESS = 3;
  private static final float NEGLIGIBLE = 0.02f;
  private static final float LEAST_VARIANCE = 0.1f;

  private final Ballot ballot;
  private final Census census;
  private final Candidates candidates;
  private final Chooser chooser;
  final Stacker stacker = new Stacker(START, STIFFNESS, 0);
  private float[] chances = {};
  private float[][] signals = new float[SIGNALS][0];
  private final float[] means = new float[SIGNALS];
  private final float[] centred = new float[Kernels.roundUp(SIGNALS)];

  LabelsetModel(Goal goal, Evidence evidence) {
    ballot = evidence.ballot;
    census = evidence.memory.census;
    candidates = new Candidates(evidence.question, evidence.verdict);
    chooser = new Chooser(goal, candidates);
  }

  /** Marks the best labelset as predicted. The last row's labelset may be null. */
  void choose(Labelset last) {
    candidates.start(ballot.size + 1);
    if (chances.length < candidates.keys.length) {
      chances = new float[Kernels.roundUp(candidates.keys.length)];
      signals = new float[SIGNALS][chances.length];
      signals[IS_UNLISTED][Candidates.UNLISTED] = 1;
    }
    Arrays.fill(signals[VOTE], 0);
    Arrays.fill(signals[SHARP], 0);
    Arrays.fill(signals[LAST], 0);
    for (int rank = 0; rank < ballot.size; rank++) {
      int c = candidates.offer(ballot.labelsets[rank]);
      if (c != Candidates.UNLISTED) {
        signals[VOTE][c] += ballot.broad[rank];
        signals[SHARP][c] += ballot.sharp[rank];
      }
    }
    int repeat = last == null ? Candidates.UNLISTED : candidates.offer(last);
    signals[LAST][repeat] = repeat == Candidates.UNLISTED ? 0 : 1;
    describe();
    int length = Kernels.roundUp(candidates.count);
    Arrays.fill(chances, 0);
    Kernels.active().addProducts(signals, stacker.weights(), SIGNALS, chances, length);
    Curves.softmax(chances, candidates.count);
    candidates.predict(chooser.choose(chances));
  }

  private void describe() {
    float rest = 1;
    for (int c = 1; c < candidates.count; c++) {
      float logChance = candidates.logChances[c];
      int size = candidates.sizes[c];
      rest -= Curves.exp(logChance);
      signals[INDEPENDENT][c] = logChance > LEAST_LOG_CHANCE ? logChance : LEAST_LOG_CHANCE;
      signals[VOTE][c] = Curves.sqrt(signals[VOTE][c]);
      signals[COUNT][c] = census.logLabelsetCount(candidates.keys[c]);
      signals[SIZE_SHARE][c] = census.logSizeShare(size);
      signals[EXCESS][c] = Curves.clip(size - candidates.expected, GREATEST_EXCESS);
    }
    signals[INDEPENDENT][Candidates.UNLISTED] = Curves.log(Math.max(rest, 1e-4f));
  }

  /** Learns from the row of the last choice; all its labels must be known. */
  void learn(Labelset truth, float rowWeight, float[] record) {
    int right = candidates.find(truth);
    for (int signal = 0; signal < SIGNALS; signal++) {
      float mean = 0;
      for (int c = 0; c < candidates.count; c++) {
        mean += chances[c] * signals[signal][c];
      }
      means[signal] = mean;
    }
    for (int c = 0; c < candidates.count; c++) {
      if (c == right) {
        observe(c, rowWeight, rowWeight * Math.max(chances[c], LEAST_VARIANCE));
      } else if (chances[c] > NEGLIGIBLE) {
        observe(c, 0, rowWeight * chances[c]);
      }
    }
    stacker.endRow(record, Signals.COUNT);
  }

  private void observe(int c, float error, float variance) {
    for (int signal = 0; signal < SIGNALS; signal++) {
      centred[signal] = signals[signal][c] - means[signal];
    }
    stacker.observe(centred, 0, error, variance);
  }

  void retract(float[] record) {
    stacker.retract(record, Signals.COUNT);
  }

  void persist(Archive archive) {
    stacker.persist(archive);
  }
}

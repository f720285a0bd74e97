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
  private static final int SIGNALS = 7;
  private static final float[] START = {0.7f, 1.3f, 0.1f, 0.15f, 0.35f, 0.2f, 0.15f};
  private static final float STIFFNESS = 10;
  private static final float LEAST_LOG_CHANCE = -30;
  private static final float GREATEST_EXCESS = 3;
  private static final float NEGLIGIBLE = 0.02f;
  private static final float LEAST_VARIANCE = 0.1f;
  private static final float UNSEEN = 0.3f;
  private static final int COUNT_BITS = 13;

  float[] chances = {};

  private final Candidates candidates;
  private final Stacker stacker = new Stacker(START, STIFFNESS);
  private final int[] counts = new int[1 << COUNT_BITS]; // By hash; a clash blurs one signal.
  private final int[] sizeCounts;
  private int counted;
  private float[][] signals = new float[SIGNALS][0];
  private final float[] means = new float[SIGNALS];

  LabelsetModel(int labelCount, Candidates candidates) {
    this.candidates = candidates;
    sizeCounts = new int[labelCount + 1];
  }

  /** Counts a row that enters the window (1) or leaves it (-1). */
  void count(Labelset labelset, int change) {
    if (labelset.complete) {
      counts[bucket(labelset.key)] += change;
      sizeCounts[labelset.members.length] += change;
      counted += change;
    }
  }

  private static int bucket(long key) {
    return (int) (key >>> (64 - COUNT_BITS));
  }

  /** The last row's labelset may be null. */
  void estimate(Ballot ballot, Labelset last) {
    candidates.start(ballot.size + 1);
    if (chances.length < candidates.keys.length) {
      chances = new float[Kernels.roundUp(candidates.keys.length)];
      signals = new float[SIGNALS][chances.length];
      signals[IS_UNLISTED][Candidates.UNLISTED] = 1;
    }
    Arrays.fill(signals[VOTE], 0);
    Arrays.fill(signals[LAST], 0);
    for (int rank = 0; rank < ballot.size; rank++) {
      if (ballot.labelsets[rank].complete) {
        signals[VOTE][candidates.offer(ballot.labelsets[rank])] += ballot.broad[rank];
      }
    }
    if (last != null && last.complete) {
      signals[LAST][candidates.offer(last)] = 1;
    }
    describe();
    Arrays.fill(chances, 0);
    Kernels.active().addProducts(signals, stacker.weights(), SIGNALS, chances, chances.length);
    softmax(candidates.count);
  }

  private void describe() {
    float rest = 1;
    for (int c = 1; c < candidates.count; c++) {
      float logChance = candidates.logChances[c];
      int size = candidates.sizes[c];
      rest -= Curves.exp(logChance);
      signals[INDEPENDENT][c] = logChance > LEAST_LOG_CHANCE ? logChance : LEAST_LOG_CHANCE;
      signals[VOTE][c] = Curves.sqrt(signals[VOTE][c]);
      signals[COUNT][c] = Curves.log(counts[bucket(candidates.keys[c])] + UNSEEN);
      signals[SIZE_SHARE][c] = Curves.log((sizeCounts[size] + UNSEEN) / (counted + UNSEEN));
      signals[EXCESS][c] = Curves.clip(size - candidates.expected, GREATEST_EXCESS);
    }
    signals[INDEPENDENT][Candidates.UNLISTED] = Curves.log(Math.max(rest, 1e-4f));
  }

  private void softmax(int count) {
    float greatest = chances[0];
    for (int c = 1; c < count; c++) {
      greatest = chances[c] > greatest ? chances[c] : greatest;
    }
    float total = 0;
    for (int c = 0; c < count; c++) {
      chances[c] = Curves.exp(chances[c] - greatest);
      total += chances[c];
    }
    for (int c = 0; c < count; c++) {
      chances[c] /= total;
    }
  }

  /** Learns from the row of the last estimate; all its labels must be known. */
  void learn(Labelset truth, float rowWeight) {
    int right = candidates.find(truth);
    for (int signal = 0; signal < SIGNALS; signal++) {
      means[signal] = Stacker.dot(chances, signals[signal], candidates.count);
    }
    for (int c = 0; c < candidates.count; c++) {
      if (c == right) {
        observe(c, rowWeight, rowWeight * Math.max(chances[c], LEAST_VARIANCE));
      } else if (chances[c] > NEGLIGIBLE) {
        observe(c, 0, rowWeight * chances[c]);
      }
    }
    stacker.endRow();
  }

  private void observe(int c, float error, float variance) {
    float[] sample = stacker.observe(error, variance);
    for (int signal = 0; signal < SIGNALS; signal++) {
      sample[signal] = signals[signal][c] - means[signal];
    }
  }

  /** The counts are not saved: the window's rows are to be counted again. */
  void persist(Archive archive) {
    stacker.persist(archive);
  }
}

package arknn.learn.plus;

import static arknn.learn.plus.Signals.LANES;

import arknn.simd.RowKernels;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Gives each label in question a probability: a logistic model of its {@link Signals}, whose
 * weights all labels share. Classes share a softmax instead.
 */
final class LabelModel {
  private static final float[] START = {
    -2.7f, -0.3f, 0.4f, 0.1f, 2.2f, 0.2f, 1.6f, 0, 0, 0.25f, 1, 2, 0.1f, -0.3f, 0.1f, 0.4f
  };
  // A judge that bets against the linear model goes far wrong when that model improves.
  private static final int NEVER_NEGATIVE = 1 << Signals.LINEAR | 1 << Signals.LEAD;
  private static final float STIFFNESS = 2;

  private static final float OWN_RATE = 0.05f;
  private static final float OWN_DAMPING = 1;
  private static final float UNLIKELY = 0.1f;
  private static final float LEAST_VARIANCE = 0.05f;

  private final boolean singleLabel;
  private final Question question;
  private final Signals signals;
  private final Verdict verdict;
  private final Stacker stacker = new Stacker(START, STIFFNESS, NEVER_NEGATIVE);
  private int[] positions = {};

  // For each label, small weights of its own and then their squared steps; classes have none.
  private float[] own;

  private float carried;

  // What the last row taught the own weights: for each of some labels, its number and its steps.
  private float[] ownSteps = {};
  private int ownStepsEnd;
  private final float[] centred = new float[LANES];
  private final float[] means = new float[LANES];

  LabelModel(boolean singleLabel, Question question, Signals signals, Verdict verdict) {
    this.singleLabel = singleLabel;
    own = singleLabel ? null : new float[0];
    this.question = question;
    this.signals = signals;
    this.verdict = verdict;
  }

  float[] weights() {
    return stacker.weights();
  }

  void widen(int labelCount) {
    if (own != null && 2 * LANES * labelCount > own.length) {
      own = Arrays.copyOf(own, 2 * LANES * (labelCount + labelCount / 4));
    }
  }

  void estimate() {
    verdict.open(question.count);

    if (positions.length < question.count) {
      positions = IntStream.range(0, 2 * question.count).toArray();
    }
    RowKernels.active()
        .dots(
            stacker.weights(),
            LANES,
            signals.values,
            LANES,
            positions,
            question.count,
            verdict.logits);
    for (int i = 0; own != null && i < question.count; i++) {
      verdict.logits[i] += ownLogit(i);
    }
    verdict.toProbabilities(singleLabel);
  }

  private float ownLogit(int position) {
    float even = 0;
    float odd = 0;
    int at = 2 * LANES * question.labels[position];
    for (int signal = 0; signal < LANES; signal += 2) {
      even += own[at + signal] * signals.values[LANES * position + signal];
      odd += own[at + signal + 1] * signals.values[LANES * position + signal + 1];
    }
    return even + odd;
  }

  /** Learns from the row of the last estimate, and copies its slope to {@code record}, if any. */
  void learn(float rowWeight, float[] record) {
    ownStepsEnd = 0;
    if (singleLabel) {
      learnClass(rowWeight);
    } else {
      learnLabels(rowWeight, record != null);
    }
    stacker.endRow(record, 0);
  }

  private void learnLabels(float rowWeight, boolean recorded) {
    for (int i = 0; i < verdict.count; i++) {
      float p = verdict.probabilities[i];
      if (verdict.truths[i] == Verdict.PRESENT) {
        observe(i, rowWeight * (1 - p), rowWeight * p * (1 - p), recorded);
      } else if (verdict.truths[i] == Verdict.ABSENT) {
        // Unlikely labels are many and say little: each time that their errors add up to UNLIKELY,
        // one of them stands for all. That is unbiased, and saves most of the work.
        carried += p;
        if (carried >= UNLIKELY) {
          float error = p >= UNLIKELY ? p : UNLIKELY;
          carried -= error;
          observe(i, -rowWeight * error, rowWeight * error * (1 - p), recorded);
        }
      }
    }
  }

  private void observe(int position, float error, float variance, boolean recorded) {
    int label = question.labels[position];
    int from = LANES * position;
    stacker.observe(signals.values, from, error, variance);
    RowKernels.active()
        .adaGrad(signals.values, from, LANES, error, OWN_RATE, OWN_DAMPING, own, 2 * LANES * label);
    if (recorded) {
      if (ownStepsEnd == ownSteps.length) {
        ownSteps = Arrays.copyOf(ownSteps, 2 * ownStepsEnd + 1 + LANES);
      }
      ownSteps[ownStepsEnd++] = (float) label;
      for (int signal = 0; signal < LANES; signal++) {
        ownSteps[ownStepsEnd++] = error * signals.values[from + signal];
      }
    }
  }

  /** The last row's record, followed by its steps in the own weights. */
  float[] withOwnSteps(float[] record) {
    float[] whole = Arrays.copyOf(record, record.length + ownStepsEnd);
    System.arraycopy(ownSteps, 0, whole, record.length, ownStepsEnd);
    return whole;
  }

  private void learnClass(float rowWeight) {
    int right = 0;
    while (right < verdict.count && verdict.truths[right] != Verdict.PRESENT) {
      right++;
    }
    if (right == verdict.count) {
      return;
    }
    float[] chances = verdict.probabilities;
    Arrays.fill(means, 0);
    for (int i = 0; i < verdict.count; i++) {
      for (int signal = 0; chances[i] > 1e-4f && signal < LANES; signal++) {
        means[signal] += chances[i] * signals.values[LANES * i + signal];
      }
    }
    for (int i = 0; i < verdict.count; i++) {
      if (i == right || chances[i] > 0.002f) {
        for (int signal = 0; signal < LANES; signal++) {
          centred[signal] = signals.values[LANES * i + signal] - means[signal];
        }
        float variance = i == right ? Math.max(chances[i], LEAST_VARIANCE) : chances[i];
        stacker.observe(centred, 0, i == right ? rowWeight : 0, rowWeight * variance);
      }
    }
  }

  void retract(float[] record, int ownStepsAt) {
    stacker.retract(record, 0);
    for (int at = ownStepsAt; at < record.length; ) {
      int weights = 2 * LANES * (int) record[at++];
      for (int signal = 0; signal < LANES; signal++) {
        AdaGrad.undo(own, weights + signal, LANES, record[at++], OWN_RATE, OWN_DAMPING);
      }
    }
  }

  void loosen(float keep) {
    stacker.loosen(keep);
  }

  void persist(Archive archive) {
    stacker.persist(archive);
    own = archive.floats(own);

    carried = (float) archive.real(carried);
  }
}

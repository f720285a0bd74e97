package arknn.learn.plus;

import arknn.data.Labels;
import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.Set;

/**
 * Gives each label a probability: a logistic model of the experts' signals, whose weights are those
 * shared by all labels plus the label's own.
 */
final class LabelModel {
  private static final int ONE = 0;
  private static final int PRIOR = 1;
  private static final int LINEAR = 2; // The linear model's logit.
  private static final int LEAD = 3; // How far that is above the best other label's.
  private static final int BROAD = 4;
  private static final int SHARP = 5;
  private static final int CLOSE = 6; // The sharp vote, as far as the nearest row is near.
  private static final int FAST = 7;
  private static final int SLOW = 8;
  private static final int FOLLOW = 9;
  private static final int SIGNALS = 10;
  private static final float[] START = {
    -2.5f, -0.55f, 0.5f, 0.15f, 2, 0.5f, 1.3f, 0.15f, -0.5f, 0.1f
  };
  private static final float STIFFNESS = 0.5f;
  private static final float PRIOR_SHARE = 0.8f;
  private static final float GREATEST_LOGIT = 10;
  private static final float GREATEST_LEAD = 4;
  private static final float TREND_GAIN = 3;
  private static final float OWN_RATE = 0.05f;
  private static final float OWN_KEEP = 0.998f;
  private static final float UNLIKELY = 0.1f;

  final float[] logits;
  final float[] probabilities;

  private final int labelCount;
  private final Set<Part> parts;
  private final LinearExpert linear;
  private final Trends trends;
  private final Stacker stacker = new Stacker(START, STIFFNESS);
  private final float[][] signals;
  private final float[][] own;
  private final float[][] ownSquares;
  private float carried;

  LabelModel(int labelCount, LinearExpert linear, Set<Part> parts) {
    this.labelCount = labelCount;
    this.linear = linear;
    this.parts = parts;
    trends = new Trends(labelCount);
    int lanes = Kernels.roundUp(labelCount);
    signals = new float[SIGNALS][lanes];
    own = new float[SIGNALS][lanes];
    ownSquares = new float[SIGNALS][lanes];
    logits = new float[lanes];
    probabilities = new float[lanes];
    Arrays.fill(signals[ONE], 1);
  }

  void estimate(Point x, Ballot ballot) {
    signals[PRIOR] = trends.priors;
    askLinearModel(x, signals[LINEAR], signals[LEAD]);
    askNeighbours(ballot, signals[BROAD], signals[SHARP], signals[CLOSE]);
    if (parts.contains(Part.TRENDS)) {
      askTrends();
    }
    Arrays.fill(logits, 0);
    for (int signal = 0; signal < SIGNALS; signal++) {
      addSignal(stacker.weights()[signal], own[signal], signals[signal]);
    }
    clip(logits, Curves.SUREST);
    for (int label = 0; label < labelCount; label++) {
      probabilities[label] = Curves.sigmoid(logits[label]);
    }
  }

  private void addSignal(float shared, float[] weights, float[] values) {
    for (int label = 0; label < labelCount; label++) {
      logits[label] += (shared + weights[label]) * values[label];
    }
  }

  private void clip(float[] values, float bound) {
    for (int label = 0; label < labelCount; label++) {
      values[label] = Curves.clip(values[label], bound);
    }
  }

  private void askLinearModel(Point x, float[] scores, float[] leads) {
    for (int label = 0; label < labelCount; label++) {
      scores[label] = PRIOR_SHARE * trends.priors[label];
    }
    Arrays.fill(scores, labelCount, scores.length, 0);
    if (parts.contains(Part.LINEAR_MODEL)) {
      linear.addEvidence(x, scores);
    }
    clip(scores, GREATEST_LOGIT);
    int top = 0;
    float best = scores[0];
    float second = -GREATEST_LOGIT;
    for (int label = 1; label < labelCount; label++) {
      if (scores[label] > best) {
        second = best;
        best = scores[label];
        top = label;
      } else if (scores[label] > second) {
        second = scores[label];
      }
    }
    for (int label = 0; label < labelCount; label++) {
      leads[label] = Curves.clip(scores[label] - best, GREATEST_LEAD);
    }
    leads[top] = Curves.clip(best - second, GREATEST_LEAD);
  }

  private void askNeighbours(Ballot ballot, float[] broad, float[] sharp, float[] close) {
    float[] base = trends.base;
    Arrays.fill(broad, 0);
    Arrays.fill(sharp, 0);
    for (int rank = 0; rank < ballot.size; rank++) {
      Labelset voter = ballot.labelsets[rank];
      for (int label : voter.members) {
        broad[label] += ballot.broad[rank];
        sharp[label] += ballot.sharp[rank];
      }
      for (int label = 0; !voter.complete && label < labelCount; label++) {
        float guess = voter.labels.isKnown(label) ? 0 : base[label];
        broad[label] += guess * ballot.broad[rank];
        sharp[label] += guess * ballot.sharp[rank];
      }
    }
    float nearness = ballot.closeness * ballot.closeness;
    for (int label = 0; label < labelCount; label++) {
      close[label] = (sharp[label] - base[label]) * nearness;
      broad[label] = Curves.sqrt(broad[label]);
    }
  }

  private void askTrends() {
    float[] usual = probabilities; // Free until the end of the estimate.
    for (int label = 0; label < labelCount; label++) {
      usual[label] = Curves.stretch(trends.base[label]);
    }
    trends.follow(signals[FOLLOW]);
    excess(trends.fast, usual, signals[FAST]);
    excess(trends.slow, usual, signals[SLOW]);
    excess(signals[FOLLOW], usual, signals[FOLLOW]);
  }

  private void excess(float[] shares, float[] usual, float[] out) {
    for (int label = 0; label < labelCount; label++) {
      out[label] = TREND_GAIN * (Curves.stretch(shares[label]) - usual[label]);
    }
  }

  /** Learns from the row of the last estimate. */
  void learn(Point x, Labelset truth, float rowWeight, long rowsBefore) {
    Labels labels = truth.labels;
    linear.learn(x, signals[LINEAR], labels, rowWeight);
    for (int label = 0; label < labelCount; label++) {
      if (!labels.isKnown(label)) {
        continue;
      }
      float p = probabilities[label];
      if (labels.has(label)) {
        observe(label, rowWeight * (1 - p), rowWeight * p * (1 - p));
      } else {
        // Unlikely labels are many and say little: each time that their errors add up to UNLIKELY,
        // one of them stands for all. That is unbiased, and saves most of the work.
        carried += p;
        if (carried >= UNLIKELY) {
          float error = p >= UNLIKELY ? p : UNLIKELY;
          carried -= error;
          observe(label, -rowWeight * error, rowWeight * error * (1 - p));
        }
      }
    }
    stacker.endRow();
    trends.learn(truth, rowsBefore);
  }

  private void observe(int label, float error, float variance) {
    float[] sample = stacker.observe(error, variance);
    float rate = parts.contains(Part.OWN_WEIGHTS) ? OWN_RATE : 0;
    for (int signal = 0; signal < SIGNALS; signal++) {
      sample[signal] = signals[signal][label];
      float step = error * sample[signal];
      float squares = OWN_KEEP * ownSquares[signal][label] + step * step;
      ownSquares[signal][label] = squares;
      own[signal][label] += rate * step / Curves.sqrt(squares + 1);
    }
  }

  /** The expected overlap of the last estimate with the truth, over their expected union. */
  float agreement(Labelset truth) {
    float both = 1e-3f;
    float either = 1e-3f + truth.members.length;
    for (int label : truth.members) {
      both += probabilities[label];
      either -= probabilities[label];
    }
    for (int label = 0; label < labelCount; label++) {
      either += truth.labels.isKnown(label) ? probabilities[label] : 0;
    }
    return both / either;
  }

  void loosen(float keep) {
    stacker.loosen(keep);
  }

  void persist(Archive archive) {
    trends.persist(archive);
    stacker.persist(archive);
    Arrays.setAll(own, signal -> archive.floats(own[signal]));
    Arrays.setAll(ownSquares, signal -> archive.floats(ownSquares[signal]));
    carried = (float) archive.real(carried);
  }
}

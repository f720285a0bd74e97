package arknn.learn.plus;

import arknn.simd.Kernels;

/** What the experts say about each label in question, as a row of numbers for the judges. */
final class Signals {
  static final int ONE = 0;
  static final int PRIOR = 1;
  static final int LINEAR = 2; // The linear model's logit.
  static final int LEAD = 3; // How far that is above the best other label's.
  static final int BROAD = 4;
  static final int SHARP = 5;
  static final int CLOSE = 6; // The sharp vote, as far as the nearest row is near.
  static final int SHORT_TERM = 7;
  static final int MEDIUM_TERM = 8;
  static final int LEAF = 9;
  static final int NAMED = 10; // How much of the label's name is in the row's text.
  static final int NAME_MEANS = 11; // How often that has meant the label.
  static final int FAST = 12;
  static final int SLOW = 13;
  static final int FOLLOWS = 14;
  static final int CUE = 15;
  static final int COUNT = 16;
  static final int LANES = Kernels.roundUp(COUNT);

  private static final float GREATEST_LEAD = 4;
  private static final float TREND_GAIN = 3;
  private static final float CUE_GAIN = 3;

  private static final float LEAF_GAIN = 3;
  private static final float LEAF_DOUBT = 1;

  /** A row of {@link #LANES} values for each label, by its position in the question. */
  float[] values = {};

  private final Question question;
  private final Census census;
  private float[] usual = {};

  Signals(Question question, Census census) {
    this.question = question;
    this.census = census;
  }

  /** Fills in all but the trends. */
  void gather(float[] logits, Ballot ballot, Names names, Cues cues) {
    if (usual.length < question.count) {
      usual = new float[2 * question.count];
      values = new float[LANES * usual.length];
    }
    float best = -100;
    float second = -100;
    for (int i = 0; i < question.count; i++) {
      float lower = logits[i] < best ? logits[i] : best;
      second = lower > second ? lower : second;
      best = logits[i] > best ? logits[i] : best;
    }
    float nearness = ballot.closeness * ballot.closeness;
    float trust = ballot.leafSize / (ballot.leafSize + LEAF_DOUBT);
    for (int i = 0, at = 0; i < question.count; i++, at += LANES) {
      int label = question.labels[i];
      float share = census.share(label);
      float sharp = ballot.share(Ballot.SHARP, label);
      usual[i] = Curves.stretch(share);
      values[at + ONE] = 1;
      values[at + PRIOR] = census.prior(label);
      values[at + LINEAR] = logits[i];
      values[at + LEAD] =
          Curves.clip(logits[i] - (logits[i] < best ? best : second), GREATEST_LEAD);
      values[at + BROAD] = Curves.sqrt(ballot.share(Ballot.BROAD, label));
      values[at + SHARP] = sharp;
      values[at + CLOSE] = (sharp - share) * nearness;
      values[at + SHORT_TERM] = ballot.share(Ballot.SHORT_TERM, label);
      values[at + MEDIUM_TERM] = ballot.share(Ballot.MEDIUM_TERM, label);
      float inLeaf = share + trust * (ballot.share(Ballot.LEAF, label) - share);
      values[at + LEAF] = trust == 0 ? 0 : LEAF_GAIN * (Curves.stretch(inLeaf) - usual[i]);
      values[at + NAMED] = names.named(label);
      values[at + NAME_MEANS] = names.meaning(label);
      // A name is its own cue, and must not count twice.
      values[at + CUE] = CUE_GAIN * cues.strength(label) * (1 - names.named(label));
    }
  }

  /** Fills in the trends; null stands for none. */
  void follow(Trends trends) {
    for (int i = 0, at = 0; i < question.count; i++, at += LANES) {
      int label = question.labels[i];
      values[at + FAST] = trends == null ? 0 : excess(trends.fast(label), i);
      values[at + SLOW] = trends == null ? 0 : excess(trends.slow(label), i);
      values[at + FOLLOWS] = trends == null ? 0 : excess(trends.follows(label), i);
    }
  }

  private float excess(float share, int position) {
    return TREND_GAIN * (Curves.stretch(share) - usual[position]);
  }
}

package arknn.data;

import java.util.Arrays;

/**
 * A learner's answer for one row: a score for each label, and the labels it predicts. Multi-label
 * scores are probabilities; single-label scores are the votes for each class.
 *
 * <p>It is meant to be reused, and costs time only for the labels that get a score.
 */
public final class Forecast {
  private int labelCount;
  private double[] scores;
  private long[] scored;
  private long[] predicted;

  public Forecast(int labelCount) {
    this.labelCount = labelCount;
    scores = new double[labelCount];
    scored = new long[Bits.words(labelCount)];
    predicted = new long[scored.length];
  }

  /** Covers at least this many labels from now on. {@link #set} does so too. */
  public void widen(int count) {
    if (count > scores.length) {
      scores = Arrays.copyOf(scores, count + count / 2);
    }
    if (Bits.words(count) > scored.length) {
      scored = Arrays.copyOf(scored, Bits.words(count));
      predicted = Arrays.copyOf(predicted, scored.length);
    }
    labelCount = Math.max(labelCount, count);
  }

  /** Makes every score 0 and predicts nothing. */
  public void clear() {
    for (int word = 0; word < scored.length; word++) {
      for (long rest = scored[word]; rest != 0; rest &= rest - 1) {
        scores[64 * word + Long.numberOfTrailingZeros(rest)] = 0;
      }
      scored[word] = 0;
      predicted[word] = 0;
    }
  }

  /** Gives a label its probability, and predicts it from one half up. */
  public void set(int label, double probability) {
    set(label, probability, probability >= 0.5);
  }

  public void set(int label, double score, boolean isPredicted) {
    if (label >= labelCount) {
      widen(label + 1);
    }
    scores[label] = score;
    scored[label >>> 6] |= 1L << label;
    Bits.set(predicted, label, isPredicted);
  }

  /** Predicts these labels of a word of {@link #predicted} too. They must have been scored. */
  public void predict(int word, long labels) {
    if (word < predicted.length) {
      predicted[word] |= labels;
    }
  }

  /** Adds to a class's votes; {@link #chooseClass} ends the count. */
  public void addVote(int label, double vote) {
    set(label, score(label) + vote, false);
  }

  /** Predicts the class with most votes; of equals, the lowest. */
  public void chooseClass() {
    int best = 0;
    for (int label = 1; label < labelCount; label++) {
      if (scores[label] > scores[best]) {
        best = label;
      }
    }
    Arrays.fill(predicted, 0);
    if (labelCount > 0) {
      Bits.set(predicted, best, true);
    }
  }

  public void copyFrom(Forecast other) {
    clear();
    widen(other.labelCount);
    for (int word = 0; word < other.scored.length; word++) {
      for (long rest = other.scored[word]; rest != 0; rest &= rest - 1) {
        int label = 64 * word + Long.numberOfTrailingZeros(rest);
        scores[label] = other.scores[label];
      }
      scored[word] = other.scored[word];
      predicted[word] = other.predicted[word];
    }
  }

  public int labelCount() {
    return labelCount;
  }

  public double score(int label) {
    return label < labelCount ? scores[label] : 0;
  }

  public boolean predicts(int label) {
    return label < labelCount && Bits.get(predicted, label);
  }

  /** The predicted labels as a {@link Bits} set. The caller must not change it. */
  public long[] predicted() {
    return predicted;
  }

  /** The labels whose score may differ from 0. The caller must not change the set. */
  public long[] scored() {
    return scored;
  }
}

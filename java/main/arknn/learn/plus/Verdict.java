package arknn.learn.plus;

import arknn.simd.Kernels;
import java.util.Arrays;

/** For each label in question, by its position there: what was made of it, and what was true. */
final class Verdict {
  static final byte ABSENT = 0;
  static final byte PRESENT = 1;
  static final byte UNKNOWN = 2;

  int count;
  float[] logits = {};
  float[] probabilities = {};
  boolean[] predicted = {};
  byte[] truths = {};

  void open(int newCount) {
    count = newCount;
    if (probabilities.length <= count) {
      logits = new float[2 * count + Kernels.BLOCK];
      probabilities = new float[2 * count];
      predicted = new boolean[2 * count];
      truths = new byte[2 * count];
    }
    Arrays.fill(predicted, 0, count, false);
  }

  /** Multiplies the logits by a factor, and spreads a share of the probability evenly. */
  void soften(float factor, float spread, boolean singleLabel) {
    for (int i = 0; i < count; i++) {
      logits[i] *= factor;
    }
    toProbabilities(singleLabel);
    for (int i = 0; i < count; i++) {
      probabilities[i] += spread * ((singleLabel ? 1f / count : 0) - probabilities[i]);
    }
  }

  void toProbabilities(boolean singleLabel) {
    if (singleLabel) {
      System.arraycopy(logits, 0, probabilities, 0, count);
      Curves.softmax(probabilities, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      logits[i] = Curves.clip(logits[i], Curves.SUREST);
    }
    for (int i = 0; i < count; i++) {
      probabilities[i] = Curves.sigmoid(logits[i]);
    }
  }

  /** Sets the {@link #truths}. */
  void reveal(Labelset truth, Question question) {
    Arrays.fill(truths, 0, count, ABSENT);
    mark(truth.members, PRESENT, question);
    mark(truth.unknown, UNKNOWN, question);
  }

  private void mark(int[] labels, byte truth, Question question) {
    for (int label : labels) {
      if (question.position(label) != Question.NOT_ASKED) {
        truths[question.position(label)] = truth;
      }
    }
  }

  /** The expected overlap of the probabilities with the truth, over their expected union. */
  float agreement(Labelset truth) {
    float both = 1e-3f;
    float either = 1e-3f + truth.members.length;
    for (int i = 0; i < count; i++) {
      both += truths[i] == PRESENT ? probabilities[i] : 0;
      either += truths[i] == ABSENT ? probabilities[i] : 0;
    }
    return both / either;
  }

  /** The labels both predicted and present, over those that are either. */
  float accuracy(Labelset truth) {
    int both = 0;
    int either = truth.members.length;
    for (int i = 0; i < count; i++) {
      both += predicted[i] && truths[i] == PRESENT ? 1 : 0;
      either += predicted[i] && truths[i] == ABSENT ? 1 : 0;
    }
    return either == 0 ? 1 : both / (float) either;
  }
}

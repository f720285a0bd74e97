package arknn.learn.plus;

import arknn.data.Labels;
import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.Arrays;

/** What the labels' own history says about the next row, whatever its features. */
final class Trends {
  private static final float FAST_RATE = 0.25f;
  private static final float SLOW_RATE = 0.02f;
  private static final float BASE_RATE = 0.001f;
  private static final float AFTER_PRESENT_RATE = 0.1f;
  private static final float AFTER_ABSENT_RATE = 0.02f;
  private static final float NO = 1e-9f; // Averages that fade to 0 would turn subnormal, and slow.
  private static final int ROWS_PER_PRIOR = 16;

  /** Each label's share of the last few rows, few dozen rows, and thousand rows. */
  float[] fast;

  float[] slow;
  float[] base;

  /** The logits of the base shares, a few rows old. */
  float[] priors;

  private float[] last;
  private float[] afterPresent;
  private float[] afterAbsent;
  private final float[] targets;
  private final int labelCount;

  Trends(int labelCount) {
    this.labelCount = labelCount;
    last = new float[Kernels.roundUp(labelCount)];
    targets = last.clone();
    priors = last.clone();
    base = last.clone();
    Arrays.fill(base, 1f / (labelCount + 1));
    fast = base.clone();
    slow = base.clone();
    afterPresent = base.clone();
    afterAbsent = base.clone();
    refreshPriors();
  }

  /** How often each label has followed the value that it had in the last row. */
  void follow(float[] shares) {
    for (int label = 0; label < labelCount; label++) {
      shares[label] = last[label] * afterPresent[label] + (1 - last[label]) * afterAbsent[label];
    }
  }

  void learn(Labelset truth, long rowsBefore) {
    Arrays.fill(targets, NO);
    for (int label : truth.members) {
      targets[label] = 1;
    }
    Labels labels = truth.labels;
    for (int label = 0; !truth.complete && label < labelCount; label++) {
      targets[label] = labels.isKnown(label) ? targets[label] : base[label];
    }
    float evenRate = 1f / (rowsBefore + 3);
    approach(fast, Math.max(evenRate, FAST_RATE));
    approach(slow, Math.max(evenRate, SLOW_RATE));
    approach(base, Math.max(evenRate, BASE_RATE));
    float absentRate = Math.max(evenRate, AFTER_ABSENT_RATE);
    for (int label = 0; label < labelCount; label++) {
      afterAbsent[label] += absentRate * (1 - last[label]) * (targets[label] - afterAbsent[label]);
    }
    for (int label = 0; label < labelCount; label++) {
      afterPresent[label] +=
          AFTER_PRESENT_RATE * last[label] * (targets[label] - afterPresent[label]);
    }
    System.arraycopy(targets, 0, last, 0, labelCount);
    if (rowsBefore < ROWS_PER_PRIOR * ROWS_PER_PRIOR || rowsBefore % ROWS_PER_PRIOR == 0) {
      refreshPriors();
    }
  }

  private void approach(float[] shares, float rate) {
    for (int label = 0; label < labelCount; label++) {
      shares[label] += rate * (targets[label] - shares[label]);
    }
  }

  private void refreshPriors() {
    for (int label = 0; label < labelCount; label++) {
      priors[label] = Curves.log((base[label] + 1e-4f) / (1.0001f - base[label]));
    }
  }

  void persist(Archive archive) {
    fast = archive.floats(fast);
    slow = archive.floats(slow);
    base = archive.floats(base);
    priors = archive.floats(priors);
    last = archive.floats(last);
    afterPresent = archive.floats(afterPresent);
    afterAbsent = archive.floats(afterAbsent);
  }
}

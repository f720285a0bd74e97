package arknn.learn.plus;

import java.util.Arrays;

/**
 * The labels in question for one row. The experts nominate labels, and only those with most support
 * are judged, so a row's time does not grow with the number of labels.
 */
final class Question {
  static final int NOT_ASKED = -1;

  private static final int ALL_UP_TO = 48;
  private static final int LEAST_COUNT = 12;
  private static final float COUNT_PER_LABEL = 3;
  private static final float PRIOR_SHARE = 0.8f;
  private static final int STEPS = 120;
  private static final float STEPS_PER_LOGIT = 4;

  /** The first {@link #count} are the labels in question. */
  int[] labels = {};

  int count;

  private int[] positions = {};
  private float[] support = {};
  private boolean[] nominated = {};
  private int[] nominees = {};
  private int nomineeCount;
  private int labelCount;
  private boolean asksAll;
  private int wanted;
  private final int[] histogram = new int[STEPS + 1];

  void widen(int newLabelCount) {
    labelCount = newLabelCount;
    if (labelCount > positions.length) {
      int old = positions.length;
      int room = labelCount + labelCount / 2;
      labels = Arrays.copyOf(labels, room);
      positions = Arrays.copyOf(positions, room);
      Arrays.fill(positions, old, room, NOT_ASKED);
      support = new float[room];
      nominated = new boolean[room];
      nominees = new int[room + 1];
    }
  }

  /** Begins a row, and returns whether labels need to be nominated: if they are few, all are in. */
  boolean open(Census census) {
    for (int i = 0; i < count; i++) {
      positions[labels[i]] = NOT_ASKED;
    }
    count = 0;
    wanted = LEAST_COUNT + (int) (COUNT_PER_LABEL * census.labelsPerRow());
    asksAll = labelCount <= Math.max(ALL_UP_TO, wanted + wanted / 2);
    return !asksAll;
  }

  /** Support is in logits, and adds up. */
  void nominate(int label, float logits) {
    nominees[nomineeCount] = label;
    nomineeCount += nominated[label] ? 0 : 1;
    nominated[label] = true;
    support[label] += logits;
  }

  /** Ends the nominations. */
  void close(Census census) {
    for (int label = 0; asksAll && label < labelCount; label++) {
      ask(label);
    }
    float best = -1e30f;
    for (int i = 0; i < nomineeCount; i++) {
      int label = nominees[i];
      support[label] += PRIOR_SHARE * census.logCount(label);
      best = support[label] > best ? support[label] : best;
    }
    int lastStep = nomineeCount == 0 ? 0 : lastStep(best);
    for (int i = 0; i < nomineeCount; i++) {
      if (step(best, nominees[i]) < lastStep) {
        ask(nominees[i]);
      }
    }
    for (int i = 0; i < nomineeCount; i++) {
      int label = nominees[i];
      if (count < wanted + wanted / 4 && step(best, label) == lastStep) {
        ask(label);
      }
      support[label] = 0;
      nominated[label] = false;
    }
    nomineeCount = 0;
  }

  /** How many steps below the best support it takes to let in the wanted number of labels. */
  private int lastStep(float best) {
    Arrays.fill(histogram, 0);
    for (int i = 0; i < nomineeCount; i++) {
      histogram[step(best, nominees[i])]++;
    }
    int last = 0;
    for (int sum = histogram[0]; sum < wanted && last < STEPS - 1; sum += histogram[last]) {
      last++;
    }
    return last;
  }

  private int step(float best, int label) {
    return Math.min(STEPS, (int) (STEPS_PER_LOGIT * (best - support[label])));
  }

  /** Puts a label in question, if it is not yet. */
  void ask(int label) {
    if (positions[label] == NOT_ASKED) {
      positions[label] = count;
      labels[count++] = label;
    }
  }

  /** Where a label is in {@link #labels}, or {@link #NOT_ASKED}. */
  int position(int label) {
    return positions[label];
  }
}

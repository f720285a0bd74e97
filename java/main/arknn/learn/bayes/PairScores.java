package arknn.learn.bayes;

import arknn.data.Features;
import arknn.search.Ranges;
import arknn.search.Shortlist;
import arknn.search.ranked.DistanceWindow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Minus the squared distance between each two rows of a window, by slot, in floats. When a range
 * widens, the scores are corrected for that feature alone, and a bound on their error is kept.
 */
final class PairScores implements Ranges.Listener {
  private static final double FLOAT_ROUNDING = 0x1p-24;

  /** If under one row in this many has a feature, only their scores are corrected, and not all. */
  private static final int FEW = 32;

  /** A range that grows to more than the inverse of this shrinks its feature's part a lot. */
  private static final double COLLAPSE = 1.0 / 8;

  private final DistanceWindow rows;
  private final Ranges ranges;
  private float[][] scores = {};
  private float[] errors = {}; // A pair's score is within the sum of its rows' errors.
  private int worst; // The slot of the greatest error.
  private double farthest; // No squared distance is greater.
  private int[] holders = {};

  // For each feature that moved, values whose squared difference is what a pair's score gains.
  private final List<float[]> pending = new ArrayList<>();
  private boolean corrected;
  private int collapsed; // The common features whose part has all but vanished in this widening.

  PairScores(DistanceWindow rows, Ranges ranges) {
    this.rows = rows;
    this.ranges = ranges;
  }

  /** A row's scores; {@link Shortlist#ABSENT} for itself and for an empty slot. */
  float[] of(int slot) {
    return scores[slot];
  }

  /** How far any of a row's scores can be from one that is in the order of the exact distances. */
  double error(int slot) {
    return (double) errors[slot] + errors[worst];
  }

  /** Scores the row in a slot afresh against all that have been measured. */
  void measure(int slot) {
    fit();
    if (scores[slot] == null) {
      scores[slot] = widened(new float[0]);
    }
    float[] own = scores[slot];
    double[] distances = rows.distances(rows.rowIn(slot).features());
    float least = 0;
    for (int position = 0; position < rows.size(); position++) {
      int other = rows.slot(position);
      float score = (float) -(distances[position] * distances[position]);
      if (other != slot && scores[other] != null) {
        own[other] = score;
        scores[other][slot] = score;
      }
      least = score < least ? score : least;
    }
    // No two rows are farther apart than twice this row's reach; the 1 is room for rounding.
    farthest = Math.min(Math.max(farthest, -least), 1 - 4.0 * least);
    // Rounding alone keeps scores in order, so only corrections are charged. One far row therefore
    // does not blur all the others.
    errors[slot] = 0;
    findWorst();
  }

  private void fit() {
    if (scores.length < rows.capacity()) {
      scores = Arrays.copyOf(scores, rows.capacity());
      errors = Arrays.copyOf(errors, scores.length);
      holders = new int[scores.length];
      for (int slot = 0; slot < scores.length && scores[slot] != null; slot++) {
        scores[slot] = widened(scores[slot]);
      }
    }
  }

  private float[] widened(float[] row) {
    float[] wider = Arrays.copyOf(row, scores.length);
    Arrays.fill(wider, row.length, wider.length, Shortlist.ABSENT);
    return wider;
  }

  @Override
  public void moved(int feature, double oldSpan) {
    rows.moved(feature, oldSpan);
    if (oldSpan == Double.POSITIVE_INFINITY) {
      return; // The feature was left out, or is 0 in every row.
    }
    int count = rows.holders(feature, holders);
    if (count == 0) {
      return;
    }
    double kept = oldSpan / ranges.span(feature);
    double gain = Math.sqrt(1 - kept * kept);
    float[] values = new float[scores.length];
    // Rounding the first score, the one that it is compared with, the sum, and the values, their
    // difference and its square. If every row is charged,
    // each bears half of a pair's error.
    double pairError = FLOAT_ROUNDING * (3 * farthest + 8 * gain * gain);
    float error = Math.nextUp((float) (count == rows.size() ? pairError / 2 : pairError));
    for (int i = 0; i < count; i++) {
      values[holders[i]] = (float) (rows.value(holders[i], feature) / oldSpan * gain);
      errors[holders[i]] = Math.nextUp(errors[holders[i]] + error);
    }
    if (count * FEW < rows.size()) {
      correctFew(values, count);
    } else {
      pending.add(values);
      collapsed += kept < COLLAPSE ? 1 : 0;
    }
    corrected = true;
  }

  private void correctFew(float[] values, int count) {
    for (int i = 0; i < count; i++) {
      addSquares(scores[holders[i]], values, values[holders[i]], rows.limit());
    }
    for (int slot = 0; slot < rows.size(); slot++) {
      for (int i = 0; i < count; i++) {
        scores[slot][holders[i]] = scores[holders[i]][slot];
      }
    }
  }

  /**
   * Whether the distances may have shrunk so far that the errors from when they were large would
   * make near ties of them all. Measuring afresh is then much the quicker.
   */
  boolean haveLostPrecision(Features widener) {
    return 2 * collapsed > widener.size();
  }

  /** Completes the corrections of one widening, and returns whether there were any. */
  boolean correct() {
    if (!corrected) {
      return false;
    }
    for (int slot = 0; slot < rows.size(); slot++) {
      for (float[] values : pending) {
        addSquares(scores[slot], values, values[slot], rows.limit());
      }
    }
    findWorst();
    if (!pending.isEmpty()) {
      measure(worst); // This costs little beside the pass, and keeps errors small.
    }
    pending.clear();
    collapsed = 0;
    corrected = false;
    return true;
  }

  private static void addSquares(float[] row, float[] values, float own, int limit) {
    for (int s = 0; s < limit; s++) {
      row[s] += (values[s] - own) * (values[s] - own);
    }
  }

  private void findWorst() {
    for (int slot = 0; slot < rows.size(); slot++) {
      if (errors[slot] > errors[worst]) {
        worst = slot;
      }
    }
  }
}

package arknn.learn.bayes;

import arknn.search.Ranges;
import arknn.search.Shortlist;
import arknn.search.ranked.DistanceWindow;
import arknn.state.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Minus the squared distance between each two rows of a window, by slot, in floats. When a range
 * widens, the scores are corrected for that feature alone, and a bound on their error is kept.
 */
final class PairScores implements Ranges.Listener {
  private static final double FLOAT_ROUNDING = 0x1p-24;

  /** Correcting a few rows and their columns beats a full pass below this share of the rows. */
  private static final int FEW = 32;

  private final DistanceWindow rows;
  private final Ranges ranges;
  private float[][] scores = {};
  private float[] errors = {}; // A pair's score is within the sum of its rows' errors.
  private float worstError;
  private double farthest;
  private int[] holders = {};
  private long scoreBytes;

  // For each feature that moved, values whose squared difference is what a pair's score gains.
  private final List<float[]> pending = new ArrayList<>();
  private boolean corrected;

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
    // Until a correction, rounding to floats has kept the order; after one it counts too.
    return worstError == 0 ? 0 : FLOAT_ROUNDING * farthest + errors[slot] + worstError;
  }

  /** Enters the row at a position, given its distances to the rows before it. */
  void enter(int position, double[] distances) {
    fit();
    int slot = rows.slot(position);
    if (scores[slot] == null) {
      scores[slot] = widened(new float[0]);
    }
    float[] own = scores[slot];
    float least = 0;
    for (int older = 0; older < position; older++) {
      int other = rows.slot(older);
      float score = (float) -(distances[older] * distances[older]);
      own[other] = score;
      scores[other][slot] = score;
      least = score < least ? score : least;
    }
    farthest = Math.max(farthest, -least);
    boolean wasWorst = errors[slot] == worstError && worstError > 0;
    errors[slot] = 0;
    if (wasWorst) {
      findWorstError();
    }
  }

  private void fit() {
    if (scores.length < rows.capacity()) {
      scores = Arrays.copyOf(scores, rows.capacity());
      errors = Arrays.copyOf(errors, scores.length);
      holders = new int[scores.length];
      scoreBytes = 0;
      for (int slot = 0; slot < scores.length && scores[slot] != null; slot++) {
        scores[slot] = widened(scores[slot]);
      }
    }
  }

  private float[] widened(float[] row) {
    float[] wider = Arrays.copyOf(row, scores.length);
    Arrays.fill(wider, row.length, wider.length, Shortlist.ABSENT);
    scoreBytes += Bytes.of(wider);
    return wider;
  }

  @Override
  public void moved(int feature, double oldOrigin, double oldSpan) {
    rows.moved(feature, oldOrigin, oldSpan);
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
    // Rounding the sum, and the values, their difference and its square. If every row is charged,
    // each bears half of a pair's error.
    double pairError = FLOAT_ROUNDING * (farthest + 8 * gain * gain);
    float error = Math.nextUp((float) (count == rows.size() ? pairError / 2 : pairError));
    for (int i = 0; i < count; i++) {
      values[holders[i]] = (float) (rows.value(holders[i], feature) / oldSpan * gain);
      errors[holders[i]] = Math.nextUp(errors[holders[i]] + error);
    }
    if (count * FEW < rows.size()) {
      correctFew(values, count);
    } else {
      pending.add(values);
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
    pending.clear();
    corrected = false;
    findWorstError();
    return true;
  }

  private static void addSquares(float[] row, float[] values, float own, int limit) {
    for (int s = 0; s < limit; s++) {
      row[s] += (values[s] - own) * (values[s] - own);
    }
  }

  private void findWorstError() {
    worstError = 0;
    for (float error : errors) {
      worstError = error > worstError ? error : worstError;
    }
  }

  long byteSize() {
    return Bytes.object(45) + Bytes.object(12) + 3 * Bytes.of(errors) + scoreBytes;
  }
}

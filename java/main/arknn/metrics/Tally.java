package arknn.metrics;

import java.util.Arrays;
import java.util.BitSet;

/** Weighted sums of outcomes: of the rows' own metrics, and of each label's hits and misses. */
public final class Tally {
  // The places of a label's counts, which lie side by side.
  private static final int HIT = 0;
  private static final int FALSE_ALARM = 1;
  private static final int MISS = 2;
  private static final int UNKNOWN = 3;
  private static final int COUNTS = 4;

  private final double[] totals = new double[COUNTS];
  private final double[][] termsByLabelsLeftOut = new double[LabelTerm.ALL.size()][0];
  private final BitSet everHit = new BitSet();
  private double[] sums = {};
  private double[] counts = {};
  private double rows;

  Tally() {}

  void add(Outcome outcome, double weight) {
    rows += weight;
    sums = atLeast(sums, outcome.values.length);
    for (int i = 0; i < outcome.values.length; i++) {
      sums[i] += weight * outcome.values[i];
    }
    for (int term = 0; term < outcome.terms.length; term++) {
      if (outcome.terms[term] != 0) {
        int leftOut = LabelTerm.ALL.get(term).labelsLeftOut(outcome);
        termsByLabelsLeftOut[term] = atLeast(termsByLabelsLeftOut[term], leftOut + 1);
        termsByLabelsLeftOut[term][leftOut] += weight * outcome.terms[term];
      }
    }
    count(HIT, outcome.hits, weight);
    count(FALSE_ALARM, outcome.falseAlarms, weight);
    count(MISS, outcome.misses, weight);
    count(UNKNOWN, outcome.unknown, weight);
    for (int label : outcome.hits) {
      everHit.set(label);
    }
  }

  private void count(int kind, int[] labels, double weight) {
    if (labels.length > 0) {
      counts = atLeast(counts, COUNTS * (labels[labels.length - 1] + 1));
      for (int label : labels) {
        counts[COUNTS * label + kind] += weight;
      }
      totals[kind] += weight * labels.length;
    }
  }

  private static double[] atLeast(double[] sums, int length) {
    return length <= sums.length ? sums : Arrays.copyOf(sums, Math.max(length, 2 * sums.length));
  }

  void scale(double factor) {
    rows *= factor;
    scale(sums, factor);
    scale(counts, factor);
    scale(totals, factor);
    for (double[] terms : termsByLabelsLeftOut) {
      scale(terms, factor);
    }
  }

  private static void scale(double[] sums, double factor) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] *= factor;
    }
  }

  /** Sums that gained and lost the same fractions can end a rounding error below 0. */
  double mean(int value) {
    return Math.max(0, sums[value]) / rows;
  }

  double mean(LabelTerm term, int labelCount) {
    double[] terms = termsByLabelsLeftOut[LabelTerm.ALL.indexOf(term)];
    double sum = 0;
    for (int leftOut = 0; leftOut < Math.min(terms.length, labelCount); leftOut++) {
      sum += term.finish(terms[leftOut], labelCount - leftOut);
    }
    return Math.max(0, sum) / rows;
  }

  double rows() {
    return rows;
  }

  /** No label from this one on has been counted. */
  int labelBound() {
    return counts.length / COUNTS;
  }

  /** The first label from this one on that was ever rightly predicted, or -1. */
  int nextHit(int from) {
    return everHit.nextSetBit(from);
  }

  public Counts of(int label) {
    return label < labelBound() ? countsAt(counts, COUNTS * label) : new Counts(0, 0, 0, rows);
  }

  /** The sums over all labels, which serve precision, recall and F-measure only. */
  Counts ofAllLabels() {
    return new Counts(totals[HIT], totals[FALSE_ALARM], totals[MISS], Double.NaN);
  }

  private Counts countsAt(double[] all, int at) {
    double others = all[at + HIT] + all[at + FALSE_ALARM] + all[at + MISS] + all[at + UNKNOWN];
    return new Counts(
        all[at + HIT], all[at + FALSE_ALARM], all[at + MISS], Math.max(0, rows - others));
  }

  /** The hits and misses of a label. A ratio with nothing to divide by is 0. */
  public record Counts(
      double truePositives, double falsePositives, double falseNegatives, double trueNegatives) {
    /** The rows that have the label. */
    public double support() {
      return truePositives + falseNegatives;
    }

    public double precision() {
      return ratio(truePositives, truePositives + falsePositives);
    }

    public double recall() {
      return ratio(truePositives, support());
    }

    public double fMeasure() {
      return ratio(2 * truePositives, 2 * truePositives + falsePositives + falseNegatives);
    }

    /** The geometric mean of recall and specificity. */
    public double gMean() {
      return Math.sqrt(recall() * (1 - ratio(falsePositives, falsePositives + trueNegatives)));
    }

    private static double ratio(double part, double whole) {
      return whole > 0 ? part / whole : 0;
    }
  }
}

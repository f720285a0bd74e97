package arknn.metrics;

import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.metrics.Tally.Counts;
import java.util.List;

/** Example-based, ranking and label-based metrics, each as scikit-learn defines it. */
final class MultiLabelScorer implements Scorer {
  private static final List<String> NAMES =
      List.of(
          "subset_accuracy",
          "hamming_score",
          "accuracy",
          "precision",
          "recall",
          "f_measure",
          "ranking_loss",
          "one_error",
          "coverage",
          "average_precision",
          "micro_precision",
          "micro_recall",
          "micro_f_measure",
          "macro_precision",
          "macro_recall",
          "macro_f_measure",
          "macro_g_mean");

  // The places of a row's own values.
  private static final int ACCURACY = 0;
  private static final int EXACT = 1;
  private static final int PRECISION = 2;
  private static final int RECALL = 3;
  private static final int F_MEASURE = 4;
  private static final int ONE_ERROR = 5;
  private static final int COVERAGE = 6;
  private static final int AVERAGE_PRECISION = 7;

  private final LabelsSoFar labels;
  private final LabelRanks ranks = new LabelRanks();

  MultiLabelScorer(LabelsSoFar labels) {
    this.labels = labels;
  }

  @Override
  public List<String> names() {
    return NAMES;
  }

  @Override
  public void score(Labels truth, Forecast forecast, Outcome outcome) {
    int hits = outcome.hits.length;
    int present = outcome.presentCount();
    int predicted = hits + outcome.falseAlarms.length;
    int wrong = present + predicted - 2 * hits;
    ranks.rank(truth, forecast, present, labels);
    outcome.values =
        new double[] {
          ratio(hits, hits + wrong),
          wrong == 0 ? 1 : 0,
          ratio(hits, predicted),
          ratio(hits, present),
          ratio(2 * hits, present + predicted),
          ranks.topIsPresent ? 0 : 1,
          ranks.buried > 0 ? 0 : ranks.deepest,
          ratio(ranks.precisions, present)
        };
    double perPresent = 1.0 / Math.max(1, present);
    outcome.terms =
        new double[] {
          wrong,
          ranks.misordered * perPresent,
          ranks.buried * perPresent,
          Math.min(1, ranks.buried),
          ranks.buried
        };
  }

  private static double ratio(double part, int whole) {
    return whole == 0 ? 1 : part / whole;
  }

  @Override
  public double[] report(Tally tally) {
    double precision = 0;
    double recall = 0;
    double fMeasure = 0;
    double gMean = 0;
    for (int label = tally.nextHit(0); label >= 0; label = tally.nextHit(label + 1)) {
      Counts counts = tally.of(label);
      precision += counts.precision();
      recall += counts.recall();
      fMeasure += counts.fMeasure();
      gMean += counts.gMean();
    }
    Counts micro = tally.ofAllLabels();
    int count = Math.max(1, labels.count());
    int ranked = labels.rankedCount();
    return new double[] {
      tally.mean(EXACT),
      1 - tally.mean(LabelTerm.WRONG, count),
      tally.mean(ACCURACY),
      tally.mean(PRECISION),
      tally.mean(RECALL),
      tally.mean(F_MEASURE),
      tally.mean(LabelTerm.MISORDERED, ranked) + tally.mean(LabelTerm.BURIED_SHARE, ranked),
      tally.mean(ONE_ERROR),
      tally.mean(COVERAGE) + tally.mean(LabelTerm.ANY_BURIED, ranked),
      tally.mean(AVERAGE_PRECISION) + tally.mean(LabelTerm.BURIED, ranked),
      micro.precision(),
      micro.recall(),
      micro.fMeasure(),
      precision / count,
      recall / count,
      fMeasure / count,
      gMean / count
    };
  }
}

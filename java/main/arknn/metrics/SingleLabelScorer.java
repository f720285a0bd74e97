package arknn.metrics;

import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.metrics.Tally.Counts;
import java.util.List;

/**
 * Accuracy, its gain over chance (kappa) and over repeating the last class (temporal), and means
 * over the classes that occur in a view.
 */
final class SingleLabelScorer implements Scorer {
  private static final List<String> NAMES =
      List.of("accuracy", "kappa", "kappa_temporal", "macro_f_measure", "macro_g_mean", "g_mean");

  private int previousClass;

  /** As in MOA, the first of the declared classes counts as the one before the first row. */
  SingleLabelScorer(boolean classesDeclared) {
    previousClass = classesDeclared ? 0 : -1;
  }

  @Override
  public List<String> names() {
    return NAMES;
  }

  @Override
  public void score(Labels truth, Forecast forecast, Outcome outcome) {
    int actual = truth.first();
    outcome.values = new double[] {outcome.hits.length, actual == previousClass ? 1 : 0};
    previousClass = actual;
  }

  @Override
  public double[] report(Tally tally) {
    double chance = 0;
    double fMeasure = 0;
    double gMean = 0;
    double logRecall = 0;
    int actualClasses = 0;
    int actualOrPredicted = 0;
    for (int label = 0; label < tally.labelBound(); label++) {
      Counts counts = tally.of(label);
      double predicted = counts.truePositives() + counts.falsePositives();
      chance += predicted / tally.rows() * counts.support() / tally.rows();
      fMeasure += counts.fMeasure();
      actualOrPredicted += predicted + counts.support() > 0 ? 1 : 0;
      if (counts.support() > 0) {
        actualClasses++;
        gMean += counts.gMean();
        logRecall += Math.log(counts.recall());
      }
    }
    double accuracy = tally.mean(0);
    return new double[] {
      accuracy,
      gain(accuracy, chance),
      gain(accuracy, tally.mean(1)),
      fMeasure / actualOrPredicted,
      gMean / actualClasses,
      Math.exp(logRecall / actualClasses)
    };
  }

  private static double gain(double accuracy, double baseline) {
    return baseline < 1 ? (accuracy - baseline) / (1 - baseline) : Double.NaN;
  }
}

package moa.evaluation;

import arknn.adapt.CoreEvaluator;
import arknn.metrics.Scoreboard;
import arknn.metrics.View;
import com.github.javacliparser.FloatOption;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The faded metrics under the name and columns of the ARkNN paper's evaluator. As there, each
 * F-measure is the harmonic mean of the averaged precision and recall.
 */
public final class PrequentialMultiLabelPerformanceEvaluator extends CoreEvaluator {
  private static final long serialVersionUID = 1L;

  public final FloatOption alphaOption =
      new FloatOption("alpha", 'a', "The fading factor.", 0.995, 0, 1);

  @Override
  public String getPurposeString() {
    return "Faded multi-label metrics, with the columns of the ARkNN paper.";
  }

  @Override
  protected View addView(Scoreboard board) {
    return board.addFaded(alphaOption.getValue());
  }

  @Override
  protected Map<String, Double> columns(Map<String, Double> metrics) {
    Map<String, Double> columns = new LinkedHashMap<>();
    columns.put("Subset Accuracy", metrics.get("subset_accuracy"));
    columns.put("Hamming Score", metrics.get("hamming_score"));
    columns.put("Example-Based Accuracy", metrics.get("accuracy"));
    addGroup(columns, "Example-Based", metrics.get("precision"), metrics.get("recall"));
    addGroup(
        columns, "Micro-Averaged", metrics.get("micro_precision"), metrics.get("micro_recall"));
    addGroup(
        columns, "Macro-Averaged", metrics.get("macro_precision"), metrics.get("macro_recall"));
    return columns;
  }

  private static void addGroup(
      Map<String, Double> columns, String kind, double precision, double recall) {
    double harmonic = precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
    columns.put(kind + " Precision", precision);
    columns.put(kind + " Recall", recall);
    columns.put(kind + " F-Measure", harmonic);
  }
}

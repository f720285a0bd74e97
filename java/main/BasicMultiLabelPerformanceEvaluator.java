import arknn.adapt.CoreEvaluator;
import arknn.metrics.Scoreboard;
import arknn.metrics.View;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The columns of MOA's evaluator of this name, with right figures. MOA's reports recall as
 * precision and a recall that is neither, and it is the default of every multi-label task.
 *
 * <p>MOA looks a name up as it is written before it tries its own packages, so a class in no
 * package takes that place. MOA's own is still there under its full name.
 */
@SuppressWarnings("DefaultPackage")
public final class BasicMultiLabelPerformanceEvaluator extends CoreEvaluator {
  private static final long serialVersionUID = 1L;

  @Override
  public String getPurposeString() {
    return "Cumulative example-based metrics for multi-label streams.";
  }

  @Override
  protected View addView(Scoreboard board) {
    return board.addCumulative();
  }

  @Override
  protected Map<String, Double> columns(Map<String, Double> metrics) {
    Map<String, Double> columns = new LinkedHashMap<>();
    columns.put("Exact Match", metrics.get("subset_accuracy"));
    columns.put("Accuracy", metrics.get("accuracy"));
    columns.put("Hamming Score", metrics.get("hamming_score"));
    columns.put("Precision", metrics.get("precision"));
    columns.put("Recall", metrics.get("recall"));
    columns.put("F-Measure", metrics.get("f_measure"));
    return columns;
  }
}

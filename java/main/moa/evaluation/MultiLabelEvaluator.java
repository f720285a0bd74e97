package moa.evaluation;

import arknn.adapt.CoreEvaluator;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.EnumOptions;
import arknn.metrics.Scoreboard;
import arknn.metrics.View;
import com.github.javacliparser.FloatOption;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every multi-label metric, under the names that the Python results use. */
public final class MultiLabelEvaluator extends CoreEvaluator {
  private static final long serialVersionUID = 1L;

  private enum Span {
    CUMULATIVE,
    WINDOW,
    FADED
  }

  public final MultiChoiceOption viewOption =
      EnumOptions.of(
          "view",
          'v',
          "Which rows count.",
          Span.CUMULATIVE,
          "all so far",
          "the latest",
          "all, the older the less");
  public final IntOption widthOption =
      CountOptions.of("width", 'w', "The rows in the Window view.", 1000);
  public final FloatOption alphaOption =
      new FloatOption("alpha", 'a', "The fading factor of the Faded view.", 0.995, 0, 1);

  @Override
  public String getPurposeString() {
    return "Example-based, label-based and ranking metrics for multi-label streams.";
  }

  @Override
  protected View addView(Scoreboard board) {
    return switch (EnumOptions.chosen(viewOption, Span.class)) {
      case CUMULATIVE -> board.addCumulative();
      case WINDOW -> board.addSliding(widthOption.getValue());
      case FADED -> board.addFaded(alphaOption.getValue());
    };
  }

  @Override
  protected Map<String, Double> columns(Map<String, Double> metrics) {
    Map<String, Double> columns = new LinkedHashMap<>();
    for (String first : List.of("subset_accuracy", "accuracy")) { // As in MOA's own evaluator.
      columns.put(first, metrics.get(first));
    }
    columns.putAll(metrics);
    return columns;
  }
}

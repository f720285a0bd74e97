package arknn.adapt;

import arknn.adapt.options.CountOptions;
import arknn.adapt.options.EnumOptions;
import arknn.adapt.options.RangeOptions;
import arknn.adapt.options.RowScoreOptions;
import arknn.learn.adjusting.RowScore;
import arknn.learn.adjusting.WindowRules;
import com.github.javacliparser.FloatOption;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** The options of a window that picks its own size and evicts the rows that err. */
public abstract class PunitiveClassifier extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption maxWindowSizeOption =
      CountOptions.of(
          "maxWindowSize", 'w', "The window drops its oldest row on reaching this many.", 1000);
  public final IntOption minWindowSizeOption =
      CountOptions.of("minWindowSize", 'm', "A window of twice this many rows may shrink.", 50);
  public final FloatOption penaltyOption;
  public final FloatOption reductionRatioOption =
      new FloatOption(
          "reductionRatio",
          'r',
          "Each window size on trial is this share of the one before; below 1.",
          0.5,
          0,
          Math.nextDown(1.0));
  public final MultiChoiceOption metricOption =
      RowScoreOptions.of(
          "The score by which window sizes are compared.",
          RowScore.HAMMING_SCORE,
          RowScore.SUBSET_ACCURACY);
  public final MultiChoiceOption rangesOption = RangeOptions.of();

  protected PunitiveClassifier(double penalty) {
    penaltyOption =
        new FloatOption(
            "penalty",
            'p',
            "A row is evicted once its wrong votes exceed this many times the number of labels.",
            penalty,
            0,
            Double.MAX_VALUE);
  }

  protected final WindowRules windowRules() {
    return new WindowRules(
        maxWindowSizeOption.getValue(),
        minWindowSizeOption.getValue(),
        reductionRatioOption.getValue(),
        EnumOptions.chosen(metricOption, RowScore.class));
  }
}

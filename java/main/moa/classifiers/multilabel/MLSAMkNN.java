package moa.classifiers.multilabel;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.EnumOptions;
import arknn.adapt.options.RangeOptions;
import arknn.adapt.options.RowScoreOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.adjusting.MLSAMkNNLearner;
import arknn.learn.adjusting.RowScore;
import arknn.learn.adjusting.WindowRules;
import com.github.javacliparser.FloatOption;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** MLSAMkNN; see {@link MLSAMkNNLearner}. */
public final class MLSAMkNN extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption = CountOptions.neighbours(5);
  public final IntOption limitOption =
      CountOptions.of("limit", 'w', "The most rows in both memories together.", 1000);
  public final IntOption minSTMSizeOption =
      CountOptions.of("minSTMSize", 'm', "The fewest rows to which the short memory shrinks.", 50);
  public final FloatOption relativeLTMSizeOption =
      new FloatOption("relativeLTMSize", 'p', "The long memory's share of the limit.", 0.4, 0, 1);
  public final MultiChoiceOption metricOption =
      RowScoreOptions.of(
          "The score by which sizes and memories are compared.",
          RowScore.F_MEASURE,
          RowScore.HAMMING_SCORE);

  /** MOA lists only public options, and its own field for the seed is protected. */
  public final IntOption seedOption = randomSeedOption;

  public final MultiChoiceOption rangesOption = RangeOptions.of();

  @Override
  public String getPurposeString() {
    return "Multi-label kNN with a self-adjusting short memory and a compressed long one.";
  }

  @Override
  public boolean isRandomizable() {
    return true;
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return RangeOptions.apply(rangesOption, shape, () -> unguarded(shape));
  }

  private OwnLearner unguarded(Shape shape) {
    RowScore score = EnumOptions.chosen(metricOption, RowScore.class);
    return new MLSAMkNNLearner(
        shape,
        kOption.getValue(),
        new WindowRules(limitOption.getValue(), minSTMSizeOption.getValue(), 0.5, score),
        relativeLTMSizeOption.getValue(),
        seedOption.getValue());
  }
}

package moa.classifiers.multilabel;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.adapt.options.EnumOptions;
import arknn.adapt.options.RowScoreOptions;
import arknn.data.Shape;
import arknn.learn.Learner;
import arknn.learn.adjusting.DualMemoryKnn;
import arknn.learn.adjusting.RowScore;
import arknn.learn.adjusting.WindowRules;
import com.github.javacliparser.FloatOption;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** MLSAMkNN; see {@link DualMemoryKnn}. */
public final class MLSAMkNN extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption =
      new IntOption("k", 'k', "The number of neighbours.", 5, 1, Integer.MAX_VALUE);
  public final IntOption limitOption =
      new IntOption(
          "limit", 'w', "The most rows in both memories together.", 1000, 1, Integer.MAX_VALUE);
  public final IntOption minSTMSizeOption =
      new IntOption(
          "minSTMSize",
          'm',
          "The fewest rows to which the short memory shrinks.",
          50,
          1,
          Integer.MAX_VALUE);
  public final FloatOption relativeLTMSizeOption =
      new FloatOption("relativeLTMSize", 'p', "The long memory's share of the limit.", 0.4, 0, 1);
  public final MultiChoiceOption metricOption =
      RowScoreOptions.of("The score by which sizes and memories are compared.", 6, 1);

  /** MOA lists only public options, and its own field for the seed is protected. */
  public final IntOption seedOption = randomSeedOption;

  @Override
  public String getPurposeString() {
    return "Multi-label kNN with a self-adjusting short memory and a compressed long one.";
  }

  @Override
  public boolean isRandomizable() {
    return true;
  }

  @Override
  public Learner newLearner(Shape shape) {
    RowScore score = EnumOptions.chosen(metricOption, RowScore.class);
    return new DualMemoryKnn(
        shape,
        kOption.getValue(),
        new WindowRules(limitOption.getValue(), minSTMSizeOption.getValue(), 0.5, score),
        relativeLTMSizeOption.getValue(),
        seedOption.getValue());
  }
}

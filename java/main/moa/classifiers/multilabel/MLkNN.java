package moa.classifiers.multilabel;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.RangeOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.bayes.MLkNNLearner;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** MLkNN; see {@link MLkNNLearner}. */
public final class MLkNN extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption = CountOptions.neighbours(10);
  public final IntOption limitOption = CountOptions.of("limit", 'w', "The most rows kept.", 1000);
  public final MultiChoiceOption rangesOption = RangeOptions.of();

  @Override
  public String getPurposeString() {
    return "ML-kNN over a sliding window: Bayes' rule on how many neighbours have each label.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return RangeOptions.apply(rangesOption, shape, () -> unguarded(shape));
  }

  private OwnLearner unguarded(Shape shape) {
    return new MLkNNLearner(shape, kOption.getValue(), limitOption.getValue());
  }
}

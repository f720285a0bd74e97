package moa.classifiers.multilabel;

import arknn.adapt.PunitiveClassifier;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.RangeOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.adjusting.MLSAMPkNNLearner;
import com.github.javacliparser.IntOption;

/** MLSAMPkNN; see {@link MLSAMPkNNLearner}. */
public final class MLSAMPkNN extends PunitiveClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption = CountOptions.neighbours(3);

  public MLSAMPkNN() {
    super(1);
  }

  @Override
  public String getPurposeString() {
    return "Multi-label kNN whose window picks its own size and evicts the rows that err.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return RangeOptions.apply(rangesOption, shape, () -> unguarded(shape));
  }

  private OwnLearner unguarded(Shape shape) {
    return new MLSAMPkNNLearner(shape, kOption.getValue(), windowRules(), penaltyOption.getValue());
  }
}

package moa.classifiers.multilabel;

import arknn.adapt.PunitiveClassifier;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.RangeOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.adjusting.MLSAkNNLearner;
import arknn.learn.adjusting.SwitchingRules;
import arknn.search.ranked.ScaledEuclidean;
import com.github.javacliparser.IntOption;

/** MLSAkNN; see {@link MLSAkNNLearner}. */
public class MLSAkNN extends PunitiveClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kHistorySizeOption;

  public MLSAkNN() {
    this(3, 100);
  }

  MLSAkNN(double penalty, int historySize) {
    super(penalty);
    kHistorySizeOption =
        CountOptions.of(
            "kHistorySize",
            'k',
            "Each label takes the k (1, 3, 5 or 7) that did best on this many recent rows.",
            historySize);
  }

  @Override
  public String getPurposeString() {
    return "Self-adjusting multi-label kNN with a k for each label, and rows that stop voting on"
        + " the labels they get wrong.";
  }

  public final SwitchingRules rules() {
    return new SwitchingRules(
        windowRules(), penaltyOption.getValue(), kHistorySizeOption.getValue());
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return RangeOptions.apply(rangesOption, shape, () -> unguarded(shape));
  }

  private OwnLearner unguarded(Shape shape) {
    return new MLSAkNNLearner(
        ScaledEuclidean.over(shape.featureCount()), shape.labelCount(), rules());
  }
}

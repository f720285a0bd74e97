package moa.classifiers.multilabel;

import arknn.adapt.options.RangeOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.adjusting.MLSAkNNLearner;
import arknn.learn.adjusting.Subspaces;
import com.github.javacliparser.FloatOption;

/**
 * {@link MLSAkNN} on a random subset of the features: a member of AESAKNNS. Its {@code -r} is the
 * reduction ratio, so the seed comes only through {@link #setRandomSeed}.
 */
public final class MLSAkNNSubspaces extends MLSAkNN {
  private static final long serialVersionUID = 1L;

  public final FloatOption percentageFeaturesMeanOption =
      new FloatOption(
          "percentageFeaturesMean", 'u', "The mean share of the features that is used.", 0.7, 0, 1);

  public MLSAkNNSubspaces() {
    super(6, 1000);
  }

  @Override
  public String getPurposeString() {
    return "MLSAkNN on a random subset of the features.";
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
    double share = percentageFeaturesMeanOption.getValue();
    return new MLSAkNNLearner(
        Subspaces.draw(shape.featureCount(), share, randomSeed), shape.labelCount(), rules());
  }
}

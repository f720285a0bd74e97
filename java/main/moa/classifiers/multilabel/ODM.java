package moa.classifiers.multilabel;

import arknn.adapt.ClusterClassifier;
import arknn.adapt.options.RangeOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.clusters.OnlineDualMemory;
import arknn.search.cosine.ScaledCosine;

/** Online Dual Memory; see {@link OnlineDualMemory}. */
public class ODM extends ClusterClassifier {
  private static final long serialVersionUID = 1L;

  public ODM() {
    super(/* windowSize= */ 50, /* clusters= */ 40);
  }

  @Override
  public String getPurposeString() {
    return "Multi-label kNN that blends a short and a long memory by their recent accuracy.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return RangeOptions.apply(rangesOption, shape, () -> unguarded(shape));
  }

  private OwnLearner unguarded(Shape shape) {
    if (shape.featureCount() == 1) {
      throw ScaledCosine.needsTwoFeatures();
    }
    return new OnlineDualMemory(shape, rules());
  }
}

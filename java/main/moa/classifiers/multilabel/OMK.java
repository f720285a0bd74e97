package moa.classifiers.multilabel;

import arknn.adapt.ClusterClassifier;
import arknn.adapt.options.RangeOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.clusters.OnlineMemoryKMeans;

/** Online Memory k-Means; see {@link OnlineMemoryKMeans}. */
public class OMK extends ClusterClassifier {
  private static final long serialVersionUID = 1L;

  public OMK() {
    super(/* windowSize= */ 100, /* clusters= */ 30);
  }

  @Override
  public String getPurposeString() {
    return "Multi-label kNN over a short window and reservoirs of clustered labelsets.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return RangeOptions.apply(rangesOption, shape, () -> unguarded(shape));
  }

  private OwnLearner unguarded(Shape shape) {
    return new OnlineMemoryKMeans(shape, rules());
  }
}

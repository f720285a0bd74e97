package moa.classifiers.lazy;

import arknn.adapt.CoreSingleLabelClassifier;
import arknn.data.Shape;
import arknn.learn.Learner;
import arknn.learn.windowed.WindowedKnn;
import arknn.search.sliding.EuclideanWindow;
import arknn.search.sliding.SparseWindow;
import com.github.javacliparser.IntOption;

/** The plain {@link WindowedKnn}. Its subclasses put a projection in front of the window. */
public class WindowedKNN extends CoreSingleLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption =
      new IntOption("k", 'k', "The number of neighbours.", 5, 1, Integer.MAX_VALUE);
  public final IntOption limitOption =
      new IntOption("limit", 'w', "The most rows kept.", 1000, 1, Integer.MAX_VALUE);

  @Override
  public String getPurposeString() {
    return "kNN over a sliding window.";
  }

  EuclideanWindow newWindow(int featureCount, int limit) {
    return new SparseWindow(featureCount, limit);
  }

  @Override
  public Learner newLearner(Shape shape) {
    EuclideanWindow window = newWindow(shape.featureCount(), limitOption.getValue());
    return new WindowedKnn(shape.labelCount(), kOption.getValue(), window);
  }
}

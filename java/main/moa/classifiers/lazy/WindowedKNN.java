package moa.classifiers.lazy;

import arknn.adapt.CoreSingleLabelClassifier;
import arknn.adapt.options.CountOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.windowed.KnnLearner;
import arknn.search.sliding.EuclideanWindow;
import arknn.search.sliding.SparseWindow;
import com.github.javacliparser.IntOption;

/** The plain {@link KnnLearner}. Its subclasses put a projection in front of the window. */
public class WindowedKNN extends CoreSingleLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption = CountOptions.neighbours(5);
  public final IntOption limitOption = CountOptions.of("limit", 'w', "The most rows kept.", 1000);

  @Override
  public String getPurposeString() {
    return "kNN over a sliding window.";
  }

  EuclideanWindow newWindow(int featureCount, int limit) {
    return new SparseWindow(featureCount, limit);
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    EuclideanWindow window = newWindow(shape.featureCount(), limitOption.getValue());
    return new KnnLearner(shape.labelCount(), kOption.getValue(), window);
  }
}

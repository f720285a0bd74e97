package moa.classifiers.lazy;

import arknn.adapt.CoreSingleLabelClassifier;
import arknn.adapt.options.PlusOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.plus.ARkNNPlusLearner;
import arknn.learn.plus.Goal;
import com.github.javacliparser.IntOption;

/** {@link ARkNNPlusLearner} for one class a row. */
public final class ARkNNPlus extends CoreSingleLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption = PlusOptions.neighbours();
  public final IntOption windowSizeOption = PlusOptions.windowSize();

  @Override
  public String getPurposeString() {
    return "kNN at several time scales, stacked with a linear model, a tree and recent classes.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return new ARkNNPlusLearner(
        shape, kOption.getValue(), windowSizeOption.getValue(), Goal.BALANCED);
  }
}

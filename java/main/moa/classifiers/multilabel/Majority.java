package moa.classifiers.multilabel;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.adapt.options.CountOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.control.CommonestLabelset;
import com.github.javacliparser.IntOption;

/** A control; see {@link CommonestLabelset}. */
public class Majority extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption capacityOption =
      CountOptions.of(
          "capacity", 'c', "The most labelsets counted; past it, rare ones are forgotten.", 10_000);

  @Override
  public String getPurposeString() {
    return "A control that predicts the labelset seen most often so far.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return new CommonestLabelset(shape.labelCount(), capacityOption.getValue());
  }
}

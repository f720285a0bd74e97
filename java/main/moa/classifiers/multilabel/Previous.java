package moa.classifiers.multilabel;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.control.PreviousLabelset;

/** A control; see {@link PreviousLabelset}. */
public class Previous extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  @Override
  public String getPurposeString() {
    return "A control that repeats the previous row's labelset.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return new PreviousLabelset(shape.labelCount());
  }
}

package moa.classifiers.multilabel;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.adapt.options.EnumOptions;
import arknn.adapt.options.PlusOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.plus.ARkNNPlusLearner;
import arknn.learn.plus.Goal;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** {@link ARkNNPlusLearner} for many labels a row. */
public final class ARkNNPlus extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption = PlusOptions.neighbours();
  public final IntOption windowSizeOption = PlusOptions.windowSize();
  public final MultiChoiceOption goalOption =
      EnumOptions.of(
          "goal",
          'g',
          "What the predicted labelset should score best on.",
          Goal.BALANCED,
          "subset accuracy, accuracy and F together",
          "the whole labelset being right",
          "labels in both sets, over labels in either",
          "the harmonic mean of a row's precision and recall",
          "the share of labels that are right",
          "the mean of the labels' own F-measures, in which a rare label counts as much as any");

  @Override
  public String getPurposeString() {
    return "kNN at several time scales, stacked with a linear model, a tree and recent labels.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return new ARkNNPlusLearner(
        shape,
        kOption.getValue(),
        windowSizeOption.getValue(),
        EnumOptions.chosen(goalOption, Goal.class));
  }
}

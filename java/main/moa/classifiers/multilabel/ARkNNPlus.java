package moa.classifiers.multilabel;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.EnumOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.plus.Goal;
import arknn.learn.plus.Part;
import arknn.learn.plus.StackedKnn;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;
import java.util.EnumSet;

/** ARkNNPlus; see {@link StackedKnn}. */
public final class ARkNNPlus extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption = CountOptions.neighbours(20);
  public final IntOption windowSizeOption =
      CountOptions.of("windowSize", 'w', "The most rows kept.", 1000);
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
          "the share of labels that are right");

  @Override
  public String getPurposeString() {
    return "Multi-label kNN stacked with a linear model and recent labels; the most accurate.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return new StackedKnn(
        shape,
        kOption.getValue(),
        windowSizeOption.getValue(),
        EnumOptions.chosen(goalOption, Goal.class),
        EnumSet.allOf(Part.class));
  }
}

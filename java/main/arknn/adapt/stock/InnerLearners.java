package arknn.adapt.stock;

import arknn.adapt.LearnerFactory;
import arknn.adapt.commands.MoaObjects;
import arknn.data.Schema;
import arknn.data.Shape;
import arknn.learn.Learner;
import java.util.stream.IntStream;
import moa.classifiers.Classifier;
import moa.classifiers.MultiLabelLearner;

/** Makes the learners that work inside one of ours, from the classifier in its option. */
public final class InnerLearners {
  private InnerLearners() {}

  /**
   * A new learner from a command, ours or MOA's. To one of MOA's, every feature is numeric.
   *
   * @param seed if not null, it replaces the command's
   */
  public static Learner of(String command, Shape shape, Integer seed) {
    Classifier classifier = MoaObjects.create(command, Classifier.class, "learner");
    if (seed != null) {
      classifier.setRandomSeed(seed);
    }
    LearnerKinds.prepare(classifier, command);
    if (classifier instanceof LearnerFactory ours) {
      return ours.newLearner(shape);
    }
    Schema schema =
        new Schema(
            "inner",
            IntStream.range(0, shape.featureCount())
                .mapToObj(i -> Schema.Column.numeric("x" + i))
                .toList(),
            IntStream.range(0, shape.labelCount()).mapToObj(i -> "y" + i).toList(),
            classifier instanceof MultiLabelLearner ? null : "class");
    return new StockLearner(classifier, schema);
  }
}

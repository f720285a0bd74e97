package moa.classifiers.multilabel;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.EnumOptions;
import arknn.adapt.options.ProjectionOptions;
import arknn.adapt.options.RangeOptions;
import arknn.adapt.stock.InnerLearners;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.project.GaussianProjection;
import arknn.learn.project.HashingProjection;
import arknn.learn.project.IncrementalPca;
import arknn.learn.project.ProjectedLearner;
import arknn.learn.project.Projection;
import arknn.learn.project.SignProjection;
import arknn.learn.project.SteadyProjection;
import com.github.javacliparser.FlagOption;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;
import moa.classifiers.MultiLabelClassifier;
import moa.options.ClassOption;

/** Any multi-label learner, ours or MOA's, behind a projection; see {@link ProjectedLearner}. */
public class Compressed extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  private enum Kind {
    GAUSSIAN,
    SIGN,
    HASHING,
    P_C_A
  }

  public final ClassOption baseLearnerOption =
      new ClassOption(
          "baseLearner",
          'l',
          "The multi-label learner that gets the projected rows.",
          MultiLabelClassifier.class,
          "multilabel.ARkNN");
  public final IntOption dimensionsOption = ProjectionOptions.dimensions();
  public final MultiChoiceOption projectionOption =
      EnumOptions.of(
          "projection",
          'p',
          "How rows are projected.",
          Kind.GAUSSIAN,
          "by a stored matrix of normal draws",
          "by a matrix of +1 and -1 from a hash, which takes no memory",
          "by adding each feature to one dimension",
          "by incremental PCA");
  public final FlagOption unitLengthOption =
      new FlagOption(
          "unitLength", 'u', "Scale each row to length 1 before it is projected, as suits text.");
  public final IntOption batchSizeOption = ProjectionOptions.batchSize();
  public final IntOption horizonOption =
      CountOptions.of(
          "horizon",
          'w',
          "To PCA, all earlier rows together weigh at most as much as this many new ones.",
          1000);
  public final IntOption seedOption = randomSeedOption;
  public final MultiChoiceOption rangesOption = RangeOptions.of();

  @Override
  public String getPurposeString() {
    return "Any multi-label learner behind a projection to a few dimensions.";
  }

  @Override
  public boolean isRandomizable() {
    return true;
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return RangeOptions.apply(rangesOption, shape, () -> unguarded(shape));
  }

  private OwnLearner unguarded(Shape shape) {
    Projection projection = newProjection(shape.featureCount());
    String base = baseLearnerOption.getValueAsCLIString();
    Shape narrow = new Shape(projection.dimensions(), shape.labelCount());
    return new ProjectedLearner(
        projection, unitLengthOption.isSet(), InnerLearners.of(base, narrow, null));
  }

  private Projection newProjection(int featureCount) {
    int dimensions = dimensionsOption.getValue();
    int seed = seedOption.getValue();
    return switch (EnumOptions.chosen(projectionOption, Kind.class)) {
      case GAUSSIAN -> new GaussianProjection(featureCount, dimensions, seed);
      case SIGN -> new SignProjection(dimensions, seed);
      case HASHING -> new HashingProjection(dimensions, seed);
      case P_C_A ->
          new SteadyProjection(
              new IncrementalPca(
                  featureCount, dimensions, batchSizeOption.getValue(), horizonOption.getValue()));
    };
  }
}

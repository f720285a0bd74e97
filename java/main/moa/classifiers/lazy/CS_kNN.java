package moa.classifiers.lazy;

import arknn.adapt.options.EnumOptions;
import arknn.adapt.options.ProjectionOptions;
import arknn.learn.project.GaussianProjection;
import arknn.learn.project.Projection;
import arknn.learn.project.SignProjection;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** Compressed-sensing kNN. It takes the command lines of the authors' class of this name. */
public class CS_kNN extends WindowedKNN {
  private static final long serialVersionUID = 1L;

  private enum Matrix {
    GAUSSIAN,
    SIGN
  }

  private enum Search {
    LINEAR_N_N,
    K_D_TREE
  }

  public final IntOption dimensionsOption = ProjectionOptions.dimensions();
  public final MultiChoiceOption projectionOption =
      EnumOptions.of(
          "projection",
          'p',
          "The entries of the random matrix.",
          Matrix.GAUSSIAN,
          "normal draws, which are stored",
          "+1 or -1 from a hash, so memory does not grow with the features");
  // MOA's own field is protected, so no command line sees it.
  public final IntOption seedOption = randomSeedOption;
  public final IntOption inputWidthOption =
      new IntOption("InputFeatureDimension", 'f', "Ignored: the data gives its width.", 1000);
  public final MultiChoiceOption searchOption =
      EnumOptions.of(
          "nearestNeighbourSearch",
          'n',
          "Ignored: the search is always exact.",
          Search.LINEAR_N_N,
          "ignored",
          "ignored");

  @Override
  public String getPurposeString() {
    return "kNN over a sliding window, behind a random projection.";
  }

  @Override
  public boolean isRandomizable() {
    return true;
  }

  @Override
  Projection newProjection(int featureCount, int limit) {
    int dimensions = dimensionsOption.getValue();
    return switch (EnumOptions.chosen(projectionOption, Matrix.class)) {
      case GAUSSIAN -> new GaussianProjection(featureCount, dimensions, seedOption.getValue());
      case SIGN -> new SignProjection(dimensions, seedOption.getValue());
    };
  }
}

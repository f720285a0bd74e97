package moa.classifiers.lazy;

import arknn.adapt.options.ProjectionOptions;
import arknn.learn.project.HashingProjection;
import arknn.learn.project.Projection;
import com.github.javacliparser.IntOption;

/** kNN behind a {@link HashingProjection}. */
public class HT_kNN extends WindowedKNN {
  private static final long serialVersionUID = 1L;

  public final IntOption dimensionsOption = ProjectionOptions.dimensions();
  public final IntOption seedOption = randomSeedOption;

  @Override
  public String getPurposeString() {
    return "kNN over a sliding window, behind feature hashing.";
  }

  @Override
  public boolean isRandomizable() {
    return true;
  }

  @Override
  Projection newProjection(int featureCount, int limit) {
    return new HashingProjection(dimensionsOption.getValue(), seedOption.getValue());
  }
}

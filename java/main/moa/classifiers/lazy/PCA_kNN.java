package moa.classifiers.lazy;

import arknn.adapt.options.ProjectionOptions;
import arknn.learn.project.IncrementalPca;
import arknn.learn.project.Projection;
import com.github.javacliparser.IntOption;

/** kNN behind {@link IncrementalPca}, which forgets at the pace of the window. */
public class PCA_kNN extends WindowedKNN {
  private static final long serialVersionUID = 1L;

  public final IntOption dimensionsOption = ProjectionOptions.dimensions();
  public final IntOption batchSizeOption = ProjectionOptions.batchSize();

  @Override
  public String getPurposeString() {
    return "kNN over a sliding window, behind incremental PCA.";
  }

  @Override
  Projection newProjection(int featureCount, int limit) {
    int dimensions = dimensionsOption.getValue();
    return new IncrementalPca(featureCount, dimensions, batchSizeOption.getValue(), limit);
  }
}

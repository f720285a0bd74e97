package arknn.adapt.options;

import com.github.javacliparser.IntOption;

/** The options that the classifiers with a projection share. */
public final class ProjectionOptions {
  private static final int MOST_DIMENSIONS = 10_000;

  /** An update of PCA takes time with the cube of its batch. */
  private static final int LARGEST_BATCH = 2000;

  private ProjectionOptions() {}

  public static IntOption dimensions() {
    return new IntOption(
        "OutputFeatureDimension",
        'd',
        "The number of dimensions that rows are projected to.",
        40,
        1,
        MOST_DIMENSIONS);
  }

  public static IntOption batchSize() {
    return new IntOption(
        "batchSize", 'b', "The rows between updates of PCA's basis.", 100, 1, LARGEST_BATCH);
  }
}

package arknn.adapt;

import arknn.adapt.options.CountOptions;
import arknn.adapt.options.RangeOptions;
import arknn.learn.clusters.ClusterRules;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** The options of OMK and ODM, under the authors' flags: there {@code -r} is not the seed. */
public abstract class ClusterClassifier extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption windowSizeOption;
  public final IntOption initialSizeOption =
      CountOptions.of("initialSize", 'i', "The rows gathered before the clusters are made.", 1000);
  public final IntOption clustersOption;
  public final IntOption reservoirSizeOption =
      CountOptions.of("reservoirSize", 'r', "The most rows kept for each cluster.", 100);
  public final IntOption neighboursOption =
      CountOptions.of("nn", 'n', "The number of neighbours.", 3);
  public final IntOption seedOption =
      new IntOption("randomSeed", 's', "The seed for choosing clusters and reservoir rows.", 2);
  public final MultiChoiceOption rangesOption = RangeOptions.of();

  protected ClusterClassifier(int windowSize, int clusters) {
    windowSizeOption =
        CountOptions.of("windowSize", 'w', "The rows in the short window.", windowSize);
    clustersOption = CountOptions.of("k", 'k', "The number of clusters of labelsets.", clusters);
    randomSeedOption = seedOption;
  }

  @Override
  public boolean isRandomizable() {
    return true;
  }

  protected final ClusterRules rules() {
    return new ClusterRules(
        windowSizeOption.getValue(),
        initialSizeOption.getValue(),
        clustersOption.getValue(),
        reservoirSizeOption.getValue(),
        neighboursOption.getValue(),
        seedOption.getValue());
  }
}

package moa.streams.generators.multilabel;

import arknn.adapt.CoreStream;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.EnumOptions;
import arknn.data.RowStream;
import arknn.generate.DriftingLabels;
import arknn.generate.StreamDesign;
import arknn.generate.StreamDesign.Drift;
import arknn.generate.StreamDesign.Values;
import com.github.javacliparser.FloatOption;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** The built-in stream; see {@link DriftingLabels}. */
public final class DriftingLabelsGenerator extends CoreStream {
  private static final long serialVersionUID = 1L;

  public final IntOption rowsOption =
      new IntOption("rows", 'n', "The number of rows; 0 for no end.", 20000, 0, Integer.MAX_VALUE);
  public final IntOption featuresOption =
      new IntOption("features", 'a', "The number of features.", 30, 1, 10000000);
  public final IntOption nonZerosOption =
      new IntOption("nonZeros", 'z', "Values drawn for a sparse row; 0 for dense.", 0, 0, 100000);
  public final MultiChoiceOption valuesOption =
      EnumOptions.of(
          "values", 'v', "What features hold.", Values.POSITIVE, "above 0", "any sign", "0 or 1");
  public final IntOption labelsOption =
      new IntOption("labels", 'c', "The number of labels.", 8, 1, 10000);
  public final FloatOption cardinalityOption =
      new FloatOption("cardinality", 'k', "About how many labels a row has.", 2, 1, 10000);
  public final FloatOption noiseOption =
      new FloatOption("noise", 'e', "How far features stray from their labels.", 0.5, 0, 1);
  public final MultiChoiceOption driftOption =
      EnumOptions.of(
          "drift",
          'd',
          "How one concept gives way to the next.",
          Drift.ABRUPT,
          "it never does",
          "at once",
          "ever more rows come from the next",
          "it turns into the next",
          "two concepts take turns");
  public final IntOption periodOption =
      CountOptions.of("period", 'p', "The rows from one change to the next.", 5000);
  public final IntOption widthOption =
      CountOptions.of("width", 'w', "The rows of a gradual or incremental change.", 1000);
  public final IntOption seedOption = new IntOption("seed", 'r', "The random seed.", 1);

  @Override
  public String getPurposeString() {
    return "A multi-label stream with abrupt, gradual, incremental or recurring drift.";
  }

  @Override
  public RowStream openRows() {
    return new DriftingLabels(
        new StreamDesign(
            rowsOption.getValue(),
            featuresOption.getValue(),
            nonZerosOption.getValue(),
            EnumOptions.chosen(valuesOption, Values.class),
            labelsOption.getValue(),
            cardinalityOption.getValue(),
            noiseOption.getValue(),
            EnumOptions.chosen(driftOption, Drift.class),
            periodOption.getValue(),
            widthOption.getValue(),
            seedOption.getValue()));
  }
}

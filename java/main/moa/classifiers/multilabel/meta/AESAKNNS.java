package moa.classifiers.multilabel.meta;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.RangeOptions;
import arknn.adapt.stock.AdwinMonitor;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.adjusting.AESAKNNSLearner;
import arknn.learn.adjusting.EnsembleRules;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;
import moa.classifiers.multilabel.MLSAkNNSubspaces;
import moa.core.MiscUtils;
import moa.options.ClassOption;

/** AESAKNNS; see {@link AESAKNNSLearner}. */
public final class AESAKNNS extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final ClassOption baseLearnerOption =
      new ClassOption(
          "baseLearner",
          'l',
          "The pattern for the members: MLSAkNNSubspaces, with its options.",
          MLSAkNNSubspaces.class,
          "MLSAkNNSubspaces");
  public final IntOption ensembleSizeOption =
      CountOptions.of("ensembleSize", 's', "The number of members.", 10);
  public final IntOption backgroundWindowSizeOption =
      CountOptions.of(
          "backgroundWindowSize",
          'y',
          "The rows for which reserve members train before they may replace weaker ones.",
          1000);

  /** MOA lists only public options, and its own field for the seed is protected. */
  public final IntOption seedOption = randomSeedOption;

  public final MultiChoiceOption rangesOption = RangeOptions.of();

  @Override
  public String getPurposeString() {
    return "Online bagging of MLSAkNN on random feature subsets, with drift detection.";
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
    MLSAkNNSubspaces pattern = (MLSAkNNSubspaces) baseLearnerOption.getPreMaterializedObject();
    EnsembleRules rules =
        new EnsembleRules(
            pattern.rules(),
            pattern.percentageFeaturesMeanOption.getValue(),
            ensembleSizeOption.getValue(),
            backgroundWindowSizeOption.getValue(),
            AdwinMonitor::new,
            random -> MiscUtils.poisson(1, random));
    return new AESAKNNSLearner(shape, rules, seedOption.getValue());
  }
}

package moa.classifiers.multilabel;

import arknn.adapt.CoreMultiLabelClassifier;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.EnumOptions;
import arknn.adapt.options.RangeOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.ageing.ARkNNLearner;
import arknn.learn.ageing.AgeingRules;
import arknn.learn.ageing.AgeingRules.Agreement;
import arknn.learn.ageing.AgeingRules.Eviction;
import arknn.learn.ageing.AgeingRules.Rejuvenation;
import arknn.learn.ageing.AgeingRules.Vote;
import arknn.learn.sparse.Renumbered;
import com.github.javacliparser.FloatOption;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** ARkNN; see {@link ARkNNLearner}. Its subclasses, the paper's ablations, only change defaults. */
public class ARkNN extends CoreMultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  static final double FADING = 0.995;
  static final double NO_FADING = 1;
  static final double FITNESS = 0.001;
  static final double NO_PRUNING = 0;

  public final IntOption kOption = CountOptions.neighbours(3);
  public final IntOption windowSizeOption =
      CountOptions.of("windowSize", 'w', "The most rows kept.", 500);
  public final FloatOption fitnessOption;
  public final FloatOption fadingOption;
  public final MultiChoiceOption rejuvenationOption;
  public final MultiChoiceOption evictionOption;
  public final MultiChoiceOption voteOption;
  public final MultiChoiceOption agreementOption =
      EnumOptions.of(
          "agreement",
          'a',
          "How far two labelsets agree.",
          Agreement.LABELSET,
          "1 if they are the same, else 0",
          "the share of labels that are the same");
  public final MultiChoiceOption rangesOption = RangeOptions.of();

  public ARkNN() {
    this(FADING, Rejuvenation.ACCURACY, FITNESS, Eviction.LEAST_WEIGHT, Vote.WEIGHT_AND_DISTANCE);
  }

  ARkNN(double fading, Rejuvenation rejuvenation, double fitness, Eviction eviction, Vote vote) {
    fitnessOption =
        new FloatOption(
            "fitness", 'f', "A row whose weight falls below this is dropped.", fitness, 0, 1);
    fadingOption =
        new FloatOption(
            "fading", 'd', "Each row multiplies every weight by this.", fading, 1e-9, 1);
    rejuvenationOption =
        EnumOptions.of(
            "rejuvenation",
            'j',
            "What becomes of a neighbour's weight.",
            rejuvenation,
            "it stays",
            "it goes back to 1",
            "it gains its agreement with the row, less the window's accuracy");
    evictionOption =
        EnumOptions.of(
            "eviction",
            'e',
            "Which row leaves a full window.",
            eviction,
            "the oldest",
            "the lightest");
    voteOption =
        EnumOptions.of(
            "vote",
            'v',
            "What a neighbour's vote counts.",
            vote,
            "1",
            "its weight",
            "its weight times (2 - distance)");
  }

  @Override
  public String getPurposeString() {
    return "Multi-label kNN that ages and rejuvenates the rows in its window.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return RangeOptions.apply(rangesOption, shape, () -> unguarded(shape));
  }

  private OwnLearner unguarded(Shape shape) {
    AgeingRules rules =
        new AgeingRules(
            kOption.getValue(),
            windowSizeOption.getValue(),
            fadingOption.getValue(),
            fitnessOption.getValue(),
            EnumOptions.chosen(rejuvenationOption, Rejuvenation.class),
            EnumOptions.chosen(evictionOption, Eviction.class),
            EnumOptions.chosen(voteOption, Vote.class),
            EnumOptions.chosen(agreementOption, Agreement.class));
    return new Renumbered(shape, new ARkNNLearner(shape, Renumbered.likelyWidth(shape), rules));
  }
}

package arknn.adapt.stock;

import arknn.adapt.LearnerFactory;
import arknn.adapt.commands.MoaObjects;
import arknn.data.BadInputException;
import com.github.javacliparser.Option;
import moa.classifiers.Classifier;
import moa.classifiers.MultiClassClassifier;
import moa.classifiers.MultiLabelClassifier;
import moa.classifiers.MultiLabelLearner;
import moa.classifiers.MultiTargetRegressor;
import moa.classifiers.OneClassClassifier;
import moa.classifiers.Regressor;
import moa.classifiers.meta.MLCviaMTR;
import moa.classifiers.multilabel.trees.ISOUPTree;
import moa.classifiers.multitarget.BasicMultiLabelClassifier;
import moa.classifiers.predictioninterval.PredictionIntervalLearner;
import moa.classifiers.rules.functions.AMRulesRegressorFunction;
import moa.options.ClassOption;

/** MOA calls every learner a Classifier. This refuses those whose scores would mean nothing. */
public final class LearnerKinds {
  private static final String NO_LABELS =
      " is a multi-target learner that does not predict labels; try iSOUPTree or BR";

  private LearnerKinds() {}

  /** Checks a classifier and those in its options, and prepares it. */
  public static void prepare(Classifier classifier, String command) {
    String fault = fault(classifier);
    if (fault != null) {
      throw new BadInputException("cannot use '" + command + "': " + fault);
    }
    if (classifier instanceof LearnerFactory) {
      MoaObjects.prepare(classifier, command);
    } else {
      StockGuard.run(classifier, "starting", classifier::prepareForUse);
    }
  }

  /** Why the classifier cannot work, or null. */
  private static String fault(Classifier classifier) {
    String fault = classifier instanceof LearnerFactory ? null : ownFault(classifier);
    for (Option option : classifier.getOptions().getOptionArray()) {
      if (fault == null
          && option instanceof ClassOption nested
          && nested.getPreMaterializedObject() instanceof Classifier base) {
        fault = baseFault(classifier, base);
      }
    }
    return fault;
  }

  private static String ownFault(Classifier classifier) {
    String name = StockGuard.name(classifier);
    if (classifier instanceof OneClassClassifier) {
      return name + " detects outliers, and does not classify";
    }
    if (classifier instanceof AMRulesRegressorFunction
        || classifier instanceof PredictionIntervalLearner
        || (classifier instanceof Regressor && !(classifier instanceof MultiClassClassifier))) {
      return name + " is a regressor: it predicts a number, and not a class or labels";
    }
    if (classifier instanceof MultiLabelLearner && !(classifier instanceof MultiLabelClassifier)) {
      return classifier instanceof MultiTargetRegressor && votesForLabels(classifier)
          ? name
              + " predicts numbers; for labels, put it inside meta.MLCviaMTR -l (...), or try"
              + " iSOUPTree"
          : name + NO_LABELS;
    }
    return null;
  }

  /**
   * MLCviaMTR reads each label's second vote. MOA's other multi-target learners leave it at 0, need
   * MEKA, or learn one label alone. Those from other jars are taken on trust.
   */
  private static boolean votesForLabels(Classifier regressor) {
    return regressor instanceof ISOUPTree
        || regressor.getClass().getProtectionDomain() != Classifier.class.getProtectionDomain();
  }

  private static String baseFault(Classifier outer, Classifier base) {
    if (outer instanceof MLCviaMTR) {
      return votesForLabels(base) ? null : StockGuard.name(base) + NO_LABELS;
    }
    boolean wantsClasses =
        outer instanceof BasicMultiLabelClassifier
            || (outer instanceof MultiClassClassifier && !(outer instanceof Regressor));
    if (!wantsClasses && !(outer instanceof LearnerFactory)) {
      return null;
    }
    String fault = fault(base);
    return fault == null && wantsClasses && base instanceof MultiLabelLearner
        ? StockGuard.name(outer) + " needs a single-label learner, and not " + StockGuard.name(base)
        : fault;
  }
}

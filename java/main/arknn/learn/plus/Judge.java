package arknn.learn.plus;

import arknn.data.Forecast;
import arknn.state.Archive;

/**
 * Weighs the experts' evidence, and chooses the answer. What recent rows are worth depends on a
 * row's lag, so there is a judge for the next row, one for later ones, and one for independent
 * ones.
 */
final class Judge {
  private static final int CALIBRATION_AT = Signals.COUNT + LabelsetModel.SIGNALS;
  private static final int OWN_STEPS_AT = CALIBRATION_AT + Calibration.RECORD;

  private final Goal goal;
  private final boolean singleLabel;
  private final Evidence evidence;
  private final Verdict verdict;
  final LabelModel labels;
  final LabelsetModel labelsets; // Null if labels are chosen one by one.
  private final Calibration calibration = new Calibration();
  private final MacroThresholds thresholds = new MacroThresholds();

  Judge(Goal goal, boolean singleLabel, boolean weighsLabelsets, Evidence evidence) {
    this.goal = goal;
    this.singleLabel = singleLabel;
    this.evidence = evidence;
    verdict = evidence.verdict;
    labels = new LabelModel(singleLabel, evidence.question, evidence.signals, verdict);
    labelsets =
        weighsLabelsets && !singleLabel && goal.isAboutRows()
            ? new LabelsetModel(goal, evidence)
            : null;
  }

  void widen(int labelCount) {

    labels.widen(labelCount);
    thresholds.widen(goal == Goal.MACRO_F_MEASURE ? labelCount : 0);
  }

  /** Sets the evidence's verdict. The trends and the last row's labelset may be null. */
  void decide(Trends trends, Labelset last) {
    evidence.signals.follow(trends);
    labels.estimate();
    if (labelsets != null) {
      labelsets.choose(last);
    } else if (singleLabel) {
      int best = 0;
      for (int i = 1; i < verdict.count; i++) {
        best = verdict.probabilities[i] > verdict.probabilities[best] ? i : best;
      }
      for (int i = 0; i < verdict.count; i++) {
        verdict.predicted[i] = i == best;
      }
    } else {
      for (int i = 0; i < verdict.count; i++) {
        float least =
            goal == Goal.MACRO_F_MEASURE ? thresholds.of(evidence.question.labels[i]) : 0.5f;
        verdict.predicted[i] = probability(i) >= least;
      }
    }
  }

  /** Writes the last verdict, with calibrated probabilities and the caller's label numbers. */
  void report(Forecast out) {
    double total = singleLabel ? 0 : 1;
    for (int i = 0; singleLabel && i < verdict.count; i++) {
      total += probability(i);
    }
    for (int i = 0; i < verdict.count; i++) {
      int label = (int) evidence.memory.labelNumbers.key(evidence.question.labels[i]);
      out.set(label, probability(i) / total, verdict.predicted[i]);
    }
  }

  private float probability(int position) {
    return calibration.correct(verdict.probabilities[position]);
  }

  /** Learns from the row last decided. If asked to, it returns what {@link #retract} needs. */
  float[] learn(Labelset truth, float weight, boolean recorded) {
    float[] record = recorded ? new float[OWN_STEPS_AT] : null;
    verdict.reveal(truth, evidence.question);
    labels.learn(weight, record);
    calibration.learn(verdict, weight, record, CALIBRATION_AT);
    if (labelsets != null && truth.complete) {
      labelsets.learn(truth, weight, record);
    }
    if (goal == Goal.MACRO_F_MEASURE) {
      thresholds.learn(evidence.question, verdict, truth);
    }
    return recorded ? labels.withOwnSteps(record) : null;
  }

  void retract(float[] record) {
    labels.retract(record, OWN_STEPS_AT);
    calibration.retract(record, CALIBRATION_AT);
    if (labelsets != null) {
      labelsets.retract(record);
    }
  }

  void loosen(float keep) {
    labels.loosen(keep);
  }

  void persist(Archive archive) {
    labels.persist(archive);
    thresholds.persist(archive);
    calibration.persist(archive);
    if (labelsets != null) {
      labelsets.persist(archive);
    }
  }
}

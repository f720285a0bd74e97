package arknn.metrics;

import java.util.List;

/**
 * A part of a row's metric that depends on how many labels there are. A label that appears later
 * was absent from all earlier rows, so it changes their Hamming scores and ranks. These parts are
 * therefore summed by the number of labels that they leave out, and finished only when reported.
 *
 * <p>A <em>buried</em> label is present but has the score 0, and so takes the last place.
 */
enum LabelTerm {
  /** The wrong labels, over the known ones. */
  WRONG(false, -1),
  /** The absent labels that outrank a scored present one, on average, over all absent ones. */
  MISORDERED(true, -1),
  /** The share of present labels that are buried, if any label is absent. */
  BURIED_SHARE(true, 0),
  /** 1 if any label is buried, times the known labels. */
  ANY_BURIED(false, 1),
  /** The buried labels, over the known ones. */
  BURIED(false, -1);

  /** In the order of {@link Outcome#terms}. */
  static final List<LabelTerm> ALL = List.of(values());

  private final boolean absentOnly;
  private final int power;

  LabelTerm(boolean absentOnly, int power) {
    this.absentOnly = absentOnly;
    this.power = power;
  }

  int labelsLeftOut(Outcome outcome) {
    return outcome.unknown.length + (absentOnly ? outcome.presentCount() : 0);
  }

  /** Finishes a sum over rows that have this many labels that count. */
  double finish(double sum, int labels) {
    return power < 0 ? sum / labels : power == 0 ? sum : sum * labels;
  }
}

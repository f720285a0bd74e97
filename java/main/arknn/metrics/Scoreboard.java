package arknn.metrics;

import arknn.data.Bits;
import arknn.data.Forecast;
import arknn.data.Labels;
import java.util.ArrayList;
import java.util.List;

/**
 * Scores each prediction once, for any number of views. Missing labels are left out. The label set
 * may grow: each report is what it would be had the labels so far been known from the first row.
 */
public final class Scoreboard {
  private final LabelsSoFar labels;
  private final Scorer scorer;
  private final List<View> views = new ArrayList<>();

  /** The first {@code declaredLabels} count from the start, whether or not a row has them. */
  public Scoreboard(int declaredLabels, boolean multiLabel) {
    labels = new LabelsSoFar(declaredLabels);
    scorer = multiLabel ? new MultiLabelScorer(labels) : new SingleLabelScorer(declaredLabels > 0);
  }

  public List<String> names() {
    return scorer.names();
  }

  public View addCumulative() {
    return addFaded(1);
  }

  public View addFaded(double alpha) {
    return register(new View.Faded(scorer, alpha));
  }

  public View addSliding(int size) {
    return register(new View.Sliding(scorer, size));
  }

  private View register(View view) {
    views.add(view);
    return view;
  }

  /** Returns the row's accuracy, or NaN if none of its labels is known. */
  public double score(Labels truth, Forecast forecast) {
    if (truth.isUnknown()) {
      return Double.NaN;
    }
    Outcome outcome = new Outcome(truth, forecast);
    labels.meet(outcome.hits);
    labels.meet(outcome.falseAlarms);
    labels.meet(outcome.misses);
    labels.meet(outcome.unknown);
    scorer.score(truth, forecast, outcome);
    for (int i = 0; i < views.size(); i++) {
      views.get(i).add(outcome);
    }
    return outcome.values[0];
  }

  /** Takes note of the labels of a row that is not scored. */
  public void pass(Labels truth) {
    long[] present = truth.present();
    for (int label = Bits.next(present, 0); label >= 0; label = Bits.next(present, label + 1)) {
      labels.meet(label);
    }
  }

  /** Empties the views. The labels so far still count. */
  public void restart() {
    views.forEach(View::clear);
  }

  /** The labels that count so far, ascending. */
  public int[] labels() {
    return labels.toArray();
  }
}

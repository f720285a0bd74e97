package arknn.metrics;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** The metrics of a stream's rows, each row counting by its age. */
public abstract class View {
  private final Scorer scorer;
  final Tally tally;

  private View(Scorer scorer, int labelCount) {
    this.scorer = scorer;
    this.tally = new Tally(scorer.valueCount(), labelCount);
  }

  abstract void add(Outcome outcome);

  /** The metrics, in the order of {@link Scoreboard#names}; NaN before any row is scored. */
  public final double[] report() {
    double[] report = scorer.report(tally);
    if (tally.rows() == 0) {
      Arrays.fill(report, Double.NaN);
    }
    return report;
  }

  public final Map<String, Double> byName() {
    Map<String, Double> metrics = new LinkedHashMap<>();
    double[] values = report();
    for (int i = 0; i < values.length; i++) {
      metrics.put(scorer.names().get(i), values[i]);
    }
    return metrics;
  }

  public final Tally tally() {
    return tally;
  }

  /** Sums are multiplied by {@code alpha} before each row is added; 1 makes them cumulative. */
  static final class Faded extends View {
    private final double alpha;
    // Raising the new row's weight fades all the others at no cost.
    private double weight = 1;

    Faded(Scorer scorer, int labelCount, double alpha) {
      super(scorer, labelCount);
      this.alpha = alpha;
    }

    @Override
    void add(Outcome outcome) {
      if (weight < alpha * 1e100) {
        weight /= alpha;
      } else {
        tally.scale(alpha / weight);
        weight = 1;
      }
      tally.add(outcome, weight);
    }
  }

  /** The last {@code size} scored rows. */
  static final class Sliding extends View {
    private final ArrayDeque<Outcome> outcomes = new ArrayDeque<>();
    private final int size;

    Sliding(Scorer scorer, int labelCount, int size) {
      super(scorer, labelCount);
      this.size = size;
    }

    @Override
    void add(Outcome outcome) {
      if (outcomes.size() == size) {
        tally.add(outcomes.removeFirst(), -1);
      }
      outcomes.addLast(outcome);
      tally.add(outcome, 1);
    }
  }
}

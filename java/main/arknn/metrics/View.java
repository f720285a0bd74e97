package arknn.metrics;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** The metrics of a stream's rows, each row counting by its age. */
public abstract class View {
  private final Scorer scorer;
  Tally tally = new Tally();

  private View(Scorer scorer) {
    this.scorer = scorer;
  }

  abstract void add(Outcome outcome);

  void clear() {
    tally = new Tally();
  }

  /** The metrics, in the order of {@link Scoreboard#names}; NaN before any row is scored. */
  public final double[] report() {
    if (tally.rows() > 0) {
      return scorer.report(tally);
    }
    double[] none = new double[scorer.names().size()];
    Arrays.fill(none, Double.NaN);
    return none;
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

    Faded(Scorer scorer, double alpha) {
      super(scorer);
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

    Sliding(Scorer scorer, int size) {
      super(scorer);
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

    @Override
    void clear() {
      super.clear();
      outcomes.clear();
    }
  }
}

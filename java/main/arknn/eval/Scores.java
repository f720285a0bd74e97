package arknn.eval;

import arknn.data.Change;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.metrics.Recovery;
import arknn.metrics.Scoreboard;
import arknn.metrics.Tally;
import arknn.metrics.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** All that a run measures of its predictions. */
public final class Scores {
  private static final List<String> VIEW_PREFIXES = List.of("", "window_", "faded_");

  private final long unscored;
  private final Scoreboard board;
  private final View[] views;
  private final Recovery recovery = new Recovery();
  private Map<String, Double> prefix = Map.of();
  private int changesBegun;
  private long rows;

  Scores(int declaredLabels, boolean multiLabel, Protocol protocol) {
    unscored = protocol.unscored();
    board = new Scoreboard(declaredLabels, multiLabel);
    views =
        new View[] {
          board.addCumulative(),
          board.addSliding(protocol.window()),
          board.addFaded(protocol.alpha())
        };
  }

  /** Takes the next row, with a null forecast if it is not to be scored. */
  void add(Labels truth, Forecast forecast, List<Change> changes) {
    while (changesBegun < changes.size() && changes.get(changesBegun).row() <= rows) {
      recovery.begin(changes.get(changesBegun++), rows >= unscored);
    }
    if (forecast == null) {
      board.pass(truth);
    }
    recovery.add(forecast == null ? Double.NaN : board.score(truth, forecast));
    if (++rows == unscored) {
      prefix = views[0].byName();
      board.restart();
    }
  }

  List<String> names() {
    List<String> names = new ArrayList<>();
    for (String view : VIEW_PREFIXES) {
      board.names().forEach(metric -> names.add(view + metric));
    }
    return names;
  }

  /** The metrics as they stand, in the order of {@link #names}; NaN in the unscored prefix. */
  double[] values() {
    int metrics = board.names().size();
    double[] values = new double[views.length * metrics];
    for (int view = 0; view < views.length; view++) {
      double[] report = views[view].report();
      for (int metric = 0; metric < metrics; metric++) {
        values[view * metrics + metric] = rows < unscored ? Double.NaN : report[metric];
      }
    }
    return values;
  }

  /** The cumulative metrics of the unscored prefix; none if there is none. */
  public Map<String, Double> prefix() {
    return prefix;
  }

  /** The labels that count, ascending. */
  public int[] labels() {
    return board.labels();
  }

  /** For each of {@link #labels} in turn: its support, precision, recall, F-measure and G-mean. */
  public double[] perLabel() {
    int[] labels = labels();
    double[] table = new double[5 * labels.length];
    int at = 0;
    for (int label : labels) {
      Tally.Counts counts = views[0].tally().of(label);
      table[at++] = counts.support();
      table[at++] = counts.precision();
      table[at++] = counts.recall();
      table[at++] = counts.fMeasure();
      table[at++] = counts.gMean();
    }
    return table;
  }

  public Recovery recovery() {
    return recovery;
  }
}

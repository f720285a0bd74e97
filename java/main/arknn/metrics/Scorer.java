package arknn.metrics;

import arknn.data.Forecast;
import arknn.data.Labels;
import java.util.List;

/** The metrics of one kind of stream. */
interface Scorer {
  /** The names of what {@link #report} returns. */
  List<String> names();

  /** Fills in the row's own metrics, of which the first is its accuracy. */
  void score(Labels truth, Forecast forecast, Outcome outcome);

  /** The metrics of a tally that has at least one row. */
  double[] report(Tally tally);
}

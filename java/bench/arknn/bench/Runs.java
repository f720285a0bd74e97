package arknn.bench;

import arknn.eval.Delay;
import arknn.eval.Prequential;
import arknn.eval.Protocol;
import java.util.Arrays;

/** Prequential runs over rows in memory. */
final class Runs {
  /** As {@code evaluate} has it by default. */
  static final Protocol PROTOCOL =
      new Protocol(Long.MAX_VALUE, 0, 0, 1000, 0.995, new Delay.Rows(0, 0), 1, 1);

  private Runs() {}

  /** Completes a run, and returns these columns of its curve's last point. */
  static double[] finish(Prequential run, String... columns) {
    run.advance(Long.MAX_VALUE);
    run.finish();
    double[] last = run.curve()[run.curve().length - 1];
    return Arrays.stream(columns)
        .mapToDouble(c -> last[Arrays.asList(run.columns()).indexOf(c)])
        .toArray();
  }
}

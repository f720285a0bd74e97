package arknn.bench;

import arknn.adapt.MoaStreamRows;
import arknn.data.RowStream;
import arknn.eval.Delay;
import arknn.eval.Prequential;
import arknn.eval.Protocol;
import arknn.eval.RowBuffer;
import java.util.Arrays;

/** Prequential runs over rows in memory. */
final class Runs {
  /** As {@code evaluate} has it by default. */
  static final Protocol PROTOCOL =
      new Protocol(Long.MAX_VALUE, 0, 0, 1000, 0.995, new Delay.Rows(0, 0), 1, 1);

  private Runs() {}

  static RowBuffer read(String command, long limit) {
    try (RowStream stream = MoaStreamRows.open(command)) {
      RowBuffer rows = new RowBuffer(stream, limit);
      rows.advance(Long.MAX_VALUE);
      return rows;
    }
  }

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

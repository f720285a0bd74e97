package arknn.bench;

import arknn.bridge.Model;
import arknn.data.RowStream;
import arknn.eval.Prequential;
import arknn.eval.Pump;
import arknn.eval.RowBuffer;
import arknn.simd.WarmUp;
import java.util.ArrayList;
import java.util.List;
import moa.classifiers.multilabel.ARkNN;

/**
 * Times a learner as {@code evaluate} runs it: LEARNER STREAM LIMIT. Prints the rows, the median
 * warm {@code learner_seconds}, {@code model_bytes} and, for ARkNN, the bytes of the window's
 * non-zero values as doubles.
 */
public final class EvaluateTimer {
  private EvaluateTimer() {}

  public static void main(String[] args) throws InterruptedException {
    WarmUp.finish();
    RowBuffer rows = Runs.read(args[1], Long.parseLong(args[2]));
    for (double start = Clock.cpuSeconds(); Clock.cpuSeconds() - start < Clock.WARM_UP_SECONDS; ) {
      start(args[0], rows).advance((long) (Clock.WARM_UP_SECONDS * 1e9));
    }
    List<double[]> runs = new ArrayList<>();
    for (double start = Clock.cpuSeconds(); Clock.cpuSeconds() - start < 0.5; ) {
      runs.add(Runs.finish(start(args[0], rows), "rows", "learner_seconds", "model_bytes"));
    }
    runs.sort((a, b) -> Double.compare(a[1], b[1]));
    double[] median = runs.get(runs.size() / 2);
    System.out.println(
        (long) median[0]
            + " "
            + median[1]
            + " "
            + (long) median[2]
            + " "
            + valueBytes(args[0], rows));
  }

  private static long valueBytes(String command, RowBuffer rows) {
    RowStream stream = rows.inOrder();
    Model model = Model.create(command, stream.schema(), null);
    if (!(model.classifier() instanceof ARkNN)) {
      return 0;
    }
    new Pump(stream, model.learner()::train, Long.MAX_VALUE).advance(Long.MAX_VALUE);
    return model.learner().window().stream().mapToLong(row -> 8L * row.features().size()).sum();
  }

  private static Prequential start(String command, RowBuffer rows) {
    RowStream stream = rows.inOrder();

    Model model = Model.create(command, stream.schema(), null);
    return model.start(stream, Runs.PROTOCOL, null);
  }
}

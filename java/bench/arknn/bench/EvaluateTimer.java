package arknn.bench;

import arknn.adapt.MoaStreamRows;
import arknn.bridge.Model;
import arknn.data.RowStream;
import arknn.eval.Prequential;
import arknn.eval.Pump;
import arknn.eval.RowBlocks;
import arknn.simd.WarmUp;
import java.util.ArrayList;
import java.util.List;
import moa.classifiers.multilabel.ARkNN;

/**
 * Times a learner as {@code compare} runs it: LEARNER STREAM LIMIT. Prints the rows, the median
 * warm {@code learner_seconds}, {@code model_bytes} and, for ARkNN, the bytes of the window's
 * non-zero values as doubles.
 */
public final class EvaluateTimer {
  private EvaluateTimer() {}

  public static void main(String[] args) throws InterruptedException {
    WarmUp.finish();
    List<byte[]> rows = read(args[1], Long.parseLong(args[2]));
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

  /** Rows are decoded as they are needed, so they are as fresh in the cache as a reader's. */
  private static List<byte[]> read(String command, long limit) {
    try (RowStream stream = MoaStreamRows.open(command)) {
      RowBlocks source = new RowBlocks(stream, limit);
      List<byte[]> blocks = new ArrayList<>();
      for (byte[] block; (block = source.next()) != null; ) {
        blocks.add(block);
      }
      blocks.add(0, source.header());
      return blocks;
    }
  }

  private static long valueBytes(String command, List<byte[]> rows) {
    RowStream stream = RowBlocks.replay(rows);
    Model model = Model.create(command, stream.schema(), null);
    if (!(model.classifier() instanceof ARkNN)) {
      return 0;
    }
    new Pump(stream, model.learner()::train, Long.MAX_VALUE).advance(Long.MAX_VALUE);
    return model.learner().window().stream().mapToLong(row -> 8L * row.features().size()).sum();
  }

  private static Prequential start(String command, List<byte[]> rows) {
    RowStream stream = RowBlocks.replay(rows);
    Model model = Model.create(command, stream.schema(), null);
    return model.start(stream, Runs.PROTOCOL, null);
  }
}

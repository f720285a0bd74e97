package arknn.bridge;

import arknn.adapt.commands.MoaObjects;
import arknn.data.BadInputException;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.drift.Marked;
import arknn.eval.Delay;
import arknn.eval.PredictionFile;
import arknn.eval.Prequential;
import arknn.eval.Protocol;
import arknn.eval.RowBuffer;
import arknn.eval.TimedDelay;
import arknn.learn.Learner;
import arknn.state.HeapSize;
import java.util.List;
import moa.streams.drift.DriftStream;
import moa.streams.drift.Splice;

/** Makes the parts of a prequential run for Python. */
public final class Runs {
  private static final List<String> DRIFTS =
      List.of("SwapLabels", "PermuteFeatures", "ShiftImbalance", "ChangeDependence");

  private Runs() {}

  public static Protocol protocol(
      long limit,
      long unscored,
      int every,
      int window,
      double alpha,
      Delay delay,
      double labelledFraction,
      long seed) {
    return new Protocol(limit, unscored, every, window, alpha, delay, labelledFraction, seed);
  }

  public static Prequential start(
      PythonEntrant entrant,
      boolean untrained,
      RowStream stream,
      Protocol protocol,
      Prequential.Sink sink) {
    return new Prequential(entrant, untrained, stream, protocol, sink);
  }

  public static Prequential start(
      Learner learner,
      boolean untrained,
      RowStream stream,
      Protocol protocol,
      Prequential.Sink sink) {
    return new Prequential(learner, untrained, stream, protocol, sink);
  }

  public static long heapBytes(Object object) {
    return HeapSize.of(object);
  }

  public static Delay delayInRows(int least, int most) {
    return new Delay.Rows(least, most);
  }

  /** Labels arrive from {@code least} to {@code most} after their row's time. */
  public static Delay delayInTime(
      Schema schema, String time, double least, double most, boolean inSeconds) {
    return new TimedDelay(schema, time, new TimedDelay.Span(least, most, inSeconds), null);
  }

  public static Delay delayUntil(Schema schema, String time, String arrival) {
    return new TimedDelay(schema, time, null, arrival);
  }

  public static RowStream spliced(RowStream[] sources, String options) {
    return MoaObjects.create("Splice " + options, Splice.class, "splice").of(List.of(sources));
  }

  public static RowBuffer buffer(RowStream stream, long limit) {
    return new RowBuffer(stream, limit);
  }

  /** A stream's first rows with drifts, whose commands are joined by semicolons. */
  public static RowStream drifted(RowStream stream, long limit, String commands, long variant) {
    RowStream drifted = stream;
    for (String command : commands.split(";", -1)) {
      drifted = drift(command.strip()).over(drifted, limit, variant);
    }
    return drifted;
  }

  private static DriftStream drift(String command) {
    String name = command.split("\\s", 2)[0];
    for (String known : DRIFTS) {
      if (known.equalsIgnoreCase(name)) {
        String options = command.substring(name.length());
        return MoaObjects.create(known + options, DriftStream.class, "drift");
      }
    }
    throw new BadInputException(
        "no drift is named '%s'; there are %s".formatted(name, String.join(", ", DRIFTS)));
  }

  public static RowStream withChanges(RowStream stream, long[] rows) {
    return new Marked(stream, rows);
  }

  public static PredictionFile predictionFile(String path) {
    return new PredictionFile(path);
  }
}

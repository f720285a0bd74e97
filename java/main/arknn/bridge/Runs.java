package arknn.bridge;

import arknn.data.RowStream;
import arknn.eval.Delay;
import arknn.eval.PredictionFile;
import arknn.eval.Protocol;
import arknn.eval.RowBuffer;

/** Makes the parts of a prequential run for Python. */
public final class Runs {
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

  public static Delay delayInRows(int least, int most) {
    return new Delay.Rows(least, most);
  }

  public static RowBuffer buffer(RowStream stream, long limit) {
    return new RowBuffer(stream, limit);
  }

  public static PredictionFile predictionFile(String path) {
    return new PredictionFile(path);
  }
}

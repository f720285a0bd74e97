package arknn.bridge;

import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.RowStream;
import java.util.Arrays;

/** Predicts a stream's rows without training, and hands the answers to Python in blocks. */
public final class Tagger {
  private static final int BLOCK_VALUES = 1 << 16;

  private final Model model;
  private final RowStream stream;
  private final boolean scores;
  private final Forecast forecast;

  public Tagger(Model model, RowStream stream, boolean scores) {
    this.model = model;
    this.stream = stream;
    this.scores = scores;
    this.forecast = new Forecast(model.schema().labelCount());
  }

  /**
   * For each of the next rows, each label's probability, or whether it is predicted. Empty at the
   * end.
   *
   * @param nanos return after about this long; 0 answers a live stream row by row
   */
  public double[] next(long nanos) {
    int width = model.outputCount();
    double[] block = new double[nanos == 0 ? width : Math.max(width, BLOCK_VALUES)];
    long deadline = System.nanoTime() + nanos;
    int size = 0;
    while (size + width <= block.length && (size == 0 || System.nanoTime() < deadline)) {
      Row row = stream.next();
      if (row == null) {
        break;
      }
      model.predict(model.learner(), row.features(), 0, forecast);
      for (int label = 0; label < width; label++) {
        block[size++] = scores ? forecast.score(label) : forecast.predicts(label) ? 1 : 0;
      }
    }
    return Arrays.copyOf(block, size);
  }
}

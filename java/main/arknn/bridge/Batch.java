package arknn.bridge;

import arknn.data.Bits;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.eval.Job;
import java.nio.ByteBuffer;

/**
 * Runs a model over rows from Python. Answers go into a zeroed buffer, a row of labels after
 * another: a byte for each predicted label, or a double for each probability.
 */
public final class Batch implements Job {
  private static final int ROWS_A_CLOCK_READING = 16;

  private final Model model;
  private final Row[] rows;
  private final boolean trains;
  private final ByteBuffer out;
  private final boolean scores;
  private final Forecast forecast;
  private final int width;
  private int done;

  /** With a null {@code out}, the rows are only trained on. */
  public Batch(Model model, Row[] rows, boolean trains, ByteBuffer out, boolean scores) {
    this.model = model;
    this.rows = rows;
    this.trains = trains;
    this.out = out;
    this.scores = scores;
    this.forecast = new Forecast(model.schema().labelCount());
    this.width = model.outputCount();
  }

  @Override
  public boolean advance(long nanos) {
    long start = System.nanoTime();
    while (done < rows.length && System.nanoTime() - start < nanos) {
      for (int end = Math.min(done + ROWS_A_CLOCK_READING, rows.length); done < end; done++) {
        step(rows[done]);
      }
    }
    return done < rows.length;
  }

  private void step(Row row) {
    if (out != null) {
      model.predict(model.learner(), row.features(), 0, forecast);
      int start = done * width;
      long[] labels = scores ? forecast.scored() : forecast.predicted();
      for (int label = Bits.next(labels, 0);
          label >= 0 && label < width;
          label = Bits.next(labels, label + 1)) {
        if (scores) {
          out.putDouble(Double.BYTES * (start + label), forecast.score(label));
        } else {
          out.put(start + label, (byte) 1);
        }
      }
    }
    if (trains) {
      model.train(row, 0);
    }
  }
}

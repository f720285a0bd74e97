package arknn.eval;

import arknn.data.BadInputException;
import arknn.data.Bits;
import arknn.data.Forecast;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Writes a line for each prediction: the label indices from 0, ascending, joined by spaces. */
public final class PredictionFile implements Prequential.Sink, AutoCloseable {
  private static final int FLUSH_FROM = 1 << 16;

  private final OutputStream out;
  private final StringBuilder lines = new StringBuilder();

  public PredictionFile(String path) {
    try {
      out = new FileOutputStream(path);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void accept(Forecast forecast) {
    appendLine(lines, forecast.predicted());
    if (lines.length() >= FLUSH_FROM) {
      flush();
    }
  }

  static void appendLine(StringBuilder text, long[] labels) {
    String separator = "";
    for (int label = Bits.next(labels, 0); label >= 0; label = Bits.next(labels, label + 1)) {
      text.append(separator).append(label);
      separator = " ";
    }
    text.append('\n');
  }

  private void flush() {
    try {
      out.write(lines.toString().getBytes(StandardCharsets.US_ASCII));
      lines.setLength(0);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try (out) {
      flush();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static BadInputException failure(IOException cause) {
    return new BadInputException("cannot write the predictions: " + cause.getMessage(), cause);
  }
}

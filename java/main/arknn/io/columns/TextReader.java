package arknn.io.columns;

import arknn.data.RowStream;
import arknn.io.text.Input;
import arknn.io.text.Lines;
import java.util.List;

/** What the readers of all formats share: one last pass over the lines of an input. */
public abstract class TextReader implements RowStream {
  public final Lines lines;

  public TextReader(Input input) {
    lines = new Lines(input);
    input.forgetStart();
  }

  /** The columns that are neither features nor labels. */
  public List<String> skippedColumns() {
    return List.of();
  }

  @Override
  public double progress() {
    return lines.progress();
  }

  @Override
  public void close() {
    lines.input.close();
  }
}

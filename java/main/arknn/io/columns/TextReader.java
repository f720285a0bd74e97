package arknn.io.columns;

import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.io.text.Lines;
import java.util.List;

/** What the readers of all formats share: they differ only in how lines become rows. */
public abstract class TextReader implements RowStream {
  protected final Lines lines;
  private final Schema schema;
  private final List<String> skippedColumns;

  protected TextReader(Lines lines, Schema schema, List<String> skippedColumns) {
    this.lines = lines;
    this.schema = schema;
    this.skippedColumns = skippedColumns;
  }

  @Override
  public final Schema schema() {
    return schema;
  }

  /** The columns that are neither features nor labels. */
  public final List<String> skippedColumns() {
    return skippedColumns;
  }

  @Override
  public final double progress() {
    return lines.progress();
  }

  @Override
  public final void close() {
    lines.input.close();
  }
}

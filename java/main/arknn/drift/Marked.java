package arknn.drift;

import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import java.util.Arrays;
import java.util.List;

/** A stream as it is, with the change points that its user knows of in place of its own. */
public final class Marked implements RowStream {
  private final RowStream stream;
  private final List<Change> changes;

  /** The rows before each change ascend. */
  public Marked(RowStream stream, long[] rows) {
    this.stream = stream;
    changes = Arrays.stream(rows).mapToObj(row -> new Change(row, 0)).toList();
  }

  @Override
  public Schema schema() {
    return stream.schema();
  }

  @Override
  public Row next() {
    return stream.next();
  }

  @Override
  public List<Change> changes() {
    return changes;
  }

  @Override
  public double progress() {
    return stream.progress();
  }
}

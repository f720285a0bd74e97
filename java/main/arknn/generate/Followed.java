package arknn.generate;

import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import java.util.List;

/** A source of another stream, which has its changes of concept at other row numbers. */
public final class Followed {
  private final RowStream source;
  private long rows;
  private int changesPassedOn;

  public Followed(RowStream source) {
    this.source = source;
  }

  /** The source's next row or null. A change that it begins is listed at {@code outerRow}. */
  public Row next(long outerRow, List<Change> outerChanges) {
    Row row = source.next();
    if (row != null) {
      List<Change> own = source.changes();
      for (; changesPassedOn < own.size(); changesPassedOn++) {
        Change change = own.get(changesPassedOn);
        if (change.row() > rows) {
          break;
        }
        Change.append(outerChanges, outerRow, change.width());
      }
      rows++;
    }
    return row;
  }

  public RowStream stream() {
    return source;
  }

  /** The rows read so far. */
  public long rows() {
    return rows;
  }
}

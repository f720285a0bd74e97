package arknn.drift;

import arknn.data.BadInputException;
import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import java.util.ArrayDeque;
import java.util.List;

/** A source of another stream, which has the source's changes of concept at other row numbers. */
public final class Source {
  private static final int SEEMS_ENDLESS = 2_000_000;

  private final RowStream stream;
  private final long limit;
  private final ArrayDeque<Row> readAhead = new ArrayDeque<>();
  private long length = -1;
  private long rows;
  private int changesPassedOn;

  public Source(RowStream stream) {
    this(stream, Long.MAX_VALUE);
  }

  Source(RowStream stream, long limit) {
    this.stream = stream;
    this.limit = limit;
  }

  /** The source's next row or null. A change that it begins is listed at {@code outerRow}. */
  public Row next(long outerRow, List<Change> outerChanges) {
    Row row = length >= 0 ? readAhead.poll() : rows < limit ? stream.next() : null;
    if (row != null) {
      List<Change> own = stream.changes();
      while (changesPassedOn < own.size() && own.get(changesPassedOn).row() <= rows) {
        Change.append(outerChanges, outerRow, own.get(changesPassedOn++).width());
      }
      rows++;
    }
    return row;
  }

  /** The number of rows, which are read into memory to find it. */
  long length() {
    if (length < 0) {
      for (Row row; rows + readAhead.size() < limit && (row = stream.next()) != null; ) {
        readAhead.add(row);
        boolean unbounded = limit == Long.MAX_VALUE && Double.isNaN(stream.progress());
        if (readAhead.size() == SEEMS_ENDLESS && unbounded) {
          throw new BadInputException(
              "the stream has no end in sight, so a drift cannot be placed at a share of it; give"
                  + " rows, as in -at 5000, or a limit");
        }
      }
      length = rows + readAhead.size();
    }
    return length;
  }

  public RowStream stream() {
    return stream;
  }

  /** The rows handed on so far. */
  long rows() {
    return rows;
  }

  public double progress() {
    return length >= 0 ? rows / (double) length : stream.progress();
  }
}

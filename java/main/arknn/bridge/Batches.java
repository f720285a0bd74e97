package arknn.bridge;

import arknn.io.table.Cells;
import arknn.io.table.Header;
import arknn.io.table.Table;

/** A table that asks Python for one batch after another. */
public final class Batches implements Table {
  /** Python's side. */
  public interface Source {
    /** Null at the end. */
    Batch next();

    /** The share of the table that lies in the batches so far, or NaN. */
    double progress();
  }

  private final String name;
  private Source source;
  private Batch batch;
  private int position;
  private final long total;
  private long rowsBefore;
  private double before;
  private double after;

  /** The total is the number of rows; 0 if it is not known, and -1 if the source tells progress. */
  public Batches(String name, Batch first, Source source, long total) {
    this.name = name;
    this.batch = first;
    this.source = source;
    this.total = total;
    after = total < 0 ? source.progress() : Double.NaN;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Header header() {
    return batch.header;
  }

  @Override
  public Cells next() {
    Cells cells = null;
    while (cells == null && (position < batch.rows || fetch())) {
      cells = position < batch.rows ? batch.row(position++) : null;
    }
    return cells;
  }

  private boolean fetch() {
    rowsBefore += batch.rows;
    Batch following = source == null || (total > 0 && rowsBefore >= total) ? null : source.next();
    if (following == null) {
      rowsBefore -= batch.rows;
      source = null;
      return false;
    }
    batch = following;
    position = 0;
    before = after;
    after = total < 0 ? source.progress() : Double.NaN;
    return true;
  }

  @Override
  public double progress() {
    return total > 0
        ? (rowsBefore + position) / (double) total
        : before + (after - before) * position / Math.max(1, batch.rows);
  }
}

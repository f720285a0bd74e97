package arknn.io.plan;

import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads a table into its plan before any row is handed out, for a learner that cannot grow or a
 * batch that must be checked as a whole. The rows are held if they fit, and else read a second
 * time.
 */
public final class FirstPass implements RowStream {
  /** How far the pass reads. Past what can be held, it goes on only if it can read twice. */
  public enum Reach {
    /** Until no row can add to the plan, but not far into a source that may be endless. */
    SAMPLE,
    /** Until no row can add to the plan. */
    SCHEMA,
    /** To the end. */
    END
  }

  /** A source that cannot be read twice may be endless. */
  private static final int MOST_ROWS_READ_ONCE = 100_000;

  private final Supplier<EncodedRows> again;
  private final Reach reach;
  private final long limit;
  private final List<Row> held = new ArrayList<>();
  private Consumer<Row> watcher = row -> {};
  private EncodedRows rows;
  private Schema schema;
  private long room = Runtime.getRuntime().maxMemory() / 4;
  private long read;
  private long handedOut;
  private boolean ended;

  /**
   * Prepares the pass, which {@link #advance} makes.
   *
   * @param again opens the table anew, to be encoded without changing the plan; null if it cannot
   */
  public FirstPass(EncodedRows rows, Supplier<EncodedRows> again, Reach reach, long limit) {
    this.rows = rows;
    this.again = again;
    this.reach = reach;
    this.limit = limit;
  }

  /** Shows each row of the pass to a consumer. */
  public void watch(Consumer<Row> consumer) {
    watcher = consumer;
  }

  /** Reads for about so long. False once the pass is over. */
  public boolean advance(long nanos) {
    for (long start = System.nanoTime(); !isOver(); ) {
      Row row = rows.next();
      ended = row == null;
      if (!ended) {
        watcher.accept(row);
        ended = ++read == limit;
        if (room > 0) {
          held.add(row);
          room -= bytesOf(row);
        }
      }
      if (read % 16 == 0 && System.nanoTime() - start > nanos) {
        return true;
      }
    }
    return false;
  }

  private boolean isOver() {
    return ended
        || (again == null && (room <= 0 || (reach == Reach.SAMPLE && read == MOST_ROWS_READ_ONCE)))
        || (reach != Reach.END && read <= 1000 && rows.isComplete());
  }

  private static long bytesOf(Row row) {
    long bytes = 150 + 12L * row.features().size() + row.labels().count() / 4;
    for (int i = 0; row.cells() != null && i < row.cells().length; i++) {
      bytes += row.cells()[i] == null ? 0 : 50 + row.cells()[i].length();
    }
    return bytes;
  }

  /** Puts the rows in another order, if all of them are held. */
  public void reorder(Function<List<Row>, int[]> order) {
    if (ended && held.size() == read) {
      List<Row> before = List.copyOf(held);
      int[] positions = order.apply(before);
      for (int i = 0; i < positions.length; i++) {
        held.set(i, before.get(positions[i]));
      }
    }
  }

  /** The rows that the pass has read. */
  public long count() {
    return read;
  }

  @Override
  public Schema schema() {
    schema = schema == null ? rows.schema() : schema;
    return schema;
  }

  @Override
  public Row next() {
    if (handedOut == held.size() && handedOut < read) {
      rows.close();
      rows = again.get();
      for (int row = 0; row < held.size(); row++) {
        rows.nextCells();
      }
    }
    Row row =
        handedOut < held.size()
            ? held.set((int) handedOut, null)
            : ended && handedOut >= read ? null : rows.next();
    if (row == null) {
      return null;
    }
    handedOut++;
    int labels = schema().growth().shape().labelCount();
    return row.labels().count() >= labels || !rows.isFixed()
        ? row
        : new Row(row.features(), row.labels().widened(labels), row.weight(), row.cells());
  }

  @Override
  public double progress() {
    return ended ? handedOut / (double) Math.max(1, read) : rows.progress();
  }

  @Override
  public List<Change> changes() {
    return rows.changes();
  }

  @Override
  public void close() {
    rows.close();
  }
}

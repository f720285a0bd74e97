package arknn.eval;

import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.state.SeededRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A stream's first rows, read into memory to be counted, shuffled or replayed. */
public final class RowBuffer implements Job {
  private final RowStream source;
  private final List<Row> rows = new ArrayList<>();
  private final Pump pump;

  public RowBuffer(RowStream source, long limit) {
    this.source = source;
    pump = new Pump(source, rows::add, limit);
  }

  @Override
  public boolean advance(long nanos) {
    return pump.advance(nanos);
  }

  public int size() {
    return rows.size();
  }

  public RowStream inOrder() {
    return new Replay(rows, source.changes());
  }

  /** Shuffled rows have no changes of concept. */
  public RowStream shuffled(long seed) {
    List<Row> order = new ArrayList<>(rows);
    Collections.shuffle(order, new SeededRandom(seed));
    return new Replay(order, List.of());
  }

  private final class Replay implements RowStream {
    private final List<Row> order;
    private final List<Change> changes;
    private int position;

    Replay(List<Row> order, List<Change> changes) {
      this.order = order;
      this.changes = changes;
    }

    @Override
    public Schema schema() {
      return source.schema();
    }

    @Override
    public Row next() {
      return position < order.size() ? order.get(position++) : null;
    }

    @Override
    public List<Change> changes() {
      return changes;
    }

    @Override
    public double progress() {
      return position / (double) order.size();
    }
  }
}

package arknn.drift;

import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.drift.Drift.Concept;
import arknn.state.SeededRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A source whose concept changes at known rows; by default once, half way. */
public final class Drifted implements RowStream {
  private final Source source;
  private final Drift drift;
  private final Timing timing;
  private final Random random;
  private final List<Change> changes = new ArrayList<>();
  private Schedule schedule;
  private Concept former;
  private Concept current = row -> row;
  private long rows;

  /** Only the source's first {@code limit} rows are used. */
  public Drifted(RowStream source, long limit, Drift drift, Timing timing, long seed) {
    this.source = new Source(source, limit);
    this.drift = drift;
    this.timing = timing.orAt("50%");
    random = new SeededRandom(seed);
  }

  @Override
  public Row next() {
    if (schedule == null) {
      schedule = timing.schedule(source::length);
    }
    for (Row row; (row = source.next(rows, changes)) != null; ) {
      long number = source.rows() - 1;
      if (schedule.beginsChange(number)) {
        change();
      }
      drift.observe(row);
      Row changed = (schedule.lingers(number, random) ? former : current).apply(row);
      if (changed != null) {
        rows++;
        return changed;
      }
    }
    if (schedule.begun() == 0 && source.rows() > 0) {
      throw schedule.neverBegun(source.rows());
    }
    return null;
  }

  private void change() {
    Concept next = timing.recurring() && former != null ? former : drift.next(random);
    former = current;
    current = next;
    Change.append(changes, rows, schedule.width());
  }

  @Override
  public Schema schema() {
    return source.stream().schema();
  }

  @Override
  public List<Change> changes() {
    return changes;
  }

  @Override
  public double progress() {
    return source.progress();
  }

  @Override
  public void close() {
    source.stream().close();
  }
}

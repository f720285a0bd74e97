package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.io.plan.Encoder.Use;
import arknn.io.table.Cells;
import arknn.io.table.Header;
import arknn.io.table.Table;
import arknn.io.text.Quoted;
import java.util.ArrayList;
import java.util.List;

/** A table's rows as a plan encodes them. */
public final class EncodedRows implements RowStream {
  private final Table table;
  private final Plan plan;
  private final Carry carry;
  private final Encoder encoder;
  private final TargetFinder targets;
  private final boolean commits;

  // Rows that were read to settle the targets.
  private final List<Cells> ahead = new ArrayList<>();
  private int aheadTaken;
  private Header header;

  /**
   * Matches the table's first header with the plan.
   *
   * @param spec the user's SPEC of the labels, or null
   * @param commits whether each row is committed to the plan, or undone if it is bad. If not, that
   *     is left to the caller, who gets no schema before the first commit.
   */
  public EncodedRows(Table table, String spec, Encoder encoder, boolean commits) {
    this.table = table;
    this.encoder = encoder;
    plan = encoder.plan;
    carry = encoder.carry;
    Use use = encoder.use;
    this.commits = commits && use == Use.LEARN;
    targets = new TargetFinder(plan, spec, use != Use.PREDICT, this::ahead);
    try {
      open(use);
    } catch (RuntimeException e) {
      throw undone(e);
    }
    commit();
  }

  private void open(Use use) {
    header = table.header() != null ? table.header() : ahead(0) == null ? null : ahead(0).header;
    if (header == null) {
      if (!plan.hasTask()) {
        throw new BadInputException(table.name() + ": there are no rows");
      }
      return;
    }
    targets.settle(header);
    if (!header.isRecord) {
      List<String> wanted = new ArrayList<>(carry.named());
      plan.chosen.forEach(
          (name, kind) ->
              wanted.addAll(
                  kind.isTarget() || plan.field(name) != null ? List.of() : List.of(name)));
      for (String name : wanted) {
        if (use == Use.LEARN && !header.names().contains(name)) {
          throw header.error(
              "no column is named %s. They are %s"
                  .formatted(Quoted.text(name), Quoted.list(header.names())));
        }
      }
    }
    if (use == Use.LEARN && header.width() == header.targets.columns().length && !header.isRecord) {
      throw header.error("no column is left to be a feature");
    }
    if (use == Use.LEARN && header.targets.columns().length == 0) {
      plan.declareLabels(List.of(), targets.kind(plan.prefersClass));
    }
    encoder.bind(header);
  }

  private Cells ahead(int position) {
    for (Cells cells; ahead.size() <= position && (cells = table.next()) != null; ) {
      ahead.add(cells.copy());
    }
    return position < ahead.size() ? ahead.get(position) : null;
  }

  @Override
  public Schema schema() {
    return plan.schema(table.name(), carry.columns());
  }

  @Override
  public Row next() {
    Cells cells = nextCells();
    if (cells == null) {
      return null;
    }
    try {
      if (cells.header != header) {
        header = cells.header;
        targets.settle(header);
      }
      Row row = encoder.encode(cells);
      commit();
      return row;
    } catch (RuntimeException e) {
      throw undone(e);
    }
  }

  /** The next row, not encoded. */
  Cells nextCells() {
    return aheadTaken < ahead.size() ? ahead.set(aheadTaken++, null) : table.next();
  }

  /** Whether no later row can add a feature or a label. */
  boolean isComplete() {
    return header == null || (!header.isRecord && encoder.isComplete());
  }

  boolean isFixed() {
    return plan.isFixed();
  }

  private void commit() {
    if (commits) {
      plan.commit();
    }
  }

  private RuntimeException undone(RuntimeException failure) {
    if (commits) {
      plan.rollBack();
    }
    return failure;
  }

  @Override
  public double progress() {
    return table.progress();
  }

  @Override
  public List<Change> changes() {
    return table.changes();
  }

  @Override
  public void close() {
    table.close();
  }
}

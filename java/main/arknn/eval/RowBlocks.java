package arknn.eval;

import arknn.data.Change;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stream as blocks of bytes, so that it is parsed once and replayed in any process. The first
 * block is the schema without its name: equal rows give equal bytes, wherever they came from.
 */
public final class RowBlocks {
  private static final long BLOCK_BYTES = 1 << 20;

  private final RowStream source;
  private final long limit;
  private long rows;
  private int changesWritten;
  private boolean ended;

  public RowBlocks(RowStream source, long limit) {
    this.source = source;
    this.limit = limit;
  }

  /** The first block. A schema may grow, so it is known only once all rows have been read. */
  public byte[] header() {
    Archive archive = Archive.saving();
    Schema.persist(archive, source.schema().named(""));
    return archive.toBytes();
  }

  /** The next block of rows, or null at the end. */
  public byte[] next() {
    List<Row> block = new ArrayList<>();
    long bytes = 0;
    while (!ended && rows < limit && bytes < BLOCK_BYTES) {
      Row row = source.next();
      ended = row == null;
      if (!ended) {
        block.add(row);
        bytes += 12L * row.features().size() + row.labels().count() / Byte.SIZE + 32;
        rows++;
      }
    }
    if (block.isEmpty()) {
      return null;
    }
    Archive archive = Archive.saving();
    List<Change> changes = source.changes();
    archive.list(changes.subList(changesWritten, changes.size()), RowBlocks::persist);
    changesWritten = changes.size();
    archive.list(block, RowBlocks::persistRow);
    return archive.toBytes();
  }

  private static Row persistRow(Archive archive, Row row) {
    Row bare = Row.persist(archive, row);
    List<String> given =
        row == null || row.cells() == null ? List.of() : Arrays.asList(row.cells());
    String[] cells = archive.list(given, Archive::text).toArray(new String[0]);
    return new Row(bare.features(), bare.labels(), bare.weight(), cells.length == 0 ? null : cells);
  }

  private static Change persist(Archive archive, Change change) {
    Change saved = archive.isLoading() ? new Change(0, 0) : change;
    return new Change(archive.int64(saved.row()), archive.int64(saved.width()));
  }

  public long rows() {
    return rows;
  }

  /** The stream whose {@link #header} and blocks these are. */
  public static RowStream replay(List<byte[]> blocks) {
    return new Replay(blocks);
  }

  /** Every row's labels, a line a row, in the form of a {@link PredictionFile}. */
  public static String labelsets(RowStream stream) {
    StringBuilder text = new StringBuilder();
    for (Row row = stream.next(); row != null; row = stream.next()) {
      PredictionFile.appendLine(text, row.labels().present());
    }
    return text.toString();
  }

  private static final class Replay implements RowStream {
    private final List<byte[]> blocks;
    private final Schema schema;
    private Archive block;
    private int rowsLeft;
    private final List<Change> changes = new ArrayList<>();
    private int nextBlock = 1;

    Replay(List<byte[]> blocks) {
      this.blocks = blocks;
      this.schema = Schema.persist(Archive.loading(blocks.get(0)), null);
    }

    @Override
    public Schema schema() {
      return schema;
    }

    @Override
    public Row next() {
      if (rowsLeft == 0) {
        if (nextBlock == blocks.size()) {
          return null;
        }
        block = Archive.loading(blocks.get(nextBlock++));
        changes.addAll(block.<Change>list(null, RowBlocks::persist));
        rowsLeft = block.count(0, 1);
      }
      rowsLeft--;
      // Decoded one at a time, rows reach the learner while they are in the processor's cache.
      Row row = persistRow(block, null);
      // A learner that cannot grow wants every label in every row.
      Labels labels = row.labels().widened(schema.labelCount());
      return new Row(row.features(), labels, row.weight(), row.cells());
    }

    @Override
    public List<Change> changes() {
      return changes;
    }
  }
}

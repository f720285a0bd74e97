package arknn.eval;

import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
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

  public byte[] header() {
    Schema named = source.schema();
    Archive archive = Archive.saving();
    Schema.persist(archive, new Schema("", named.features(), named.labels(), named.classColumn()));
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
    archive.list(block, Row::persist);
    List<Change> changes = source.changes();
    archive.list(changes.subList(changesWritten, changes.size()), RowBlocks::persist);
    changesWritten = changes.size();
    return archive.toBytes();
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
    private Iterator<Row> rows = Collections.emptyIterator();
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
      if (!rows.hasNext() && nextBlock < blocks.size()) {
        Archive archive = Archive.loading(blocks.get(nextBlock++));
        rows = archive.<Row>list(null, Row::persist).iterator();
        changes.addAll(archive.<Change>list(null, RowBlocks::persist));
      }
      return rows.hasNext() ? rows.next() : null;
    }

    @Override
    public List<Change> changes() {
      return changes;
    }
  }
}

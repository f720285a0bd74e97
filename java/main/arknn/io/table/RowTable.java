package arknn.io.table;

import arknn.data.Bits;
import arknn.data.Change;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import java.util.Arrays;
import java.util.List;

/** Rows that are encoded already, as a table, so that they can be matched with another model. */
public final class RowTable implements Table {
  private final RowStream rows;
  private final Header header;
  private final Cells cells = new Cells();
  private long count;

  /** The source names the rows in messages. */
  public RowTable(String source, RowStream rows) {
    this.rows = rows;
    this.header = Header.of(source, rows.schema());
  }

  public RowStream rows() {
    return rows;
  }

  @Override
  public String name() {
    return rows.schema().name();
  }

  @Override
  public Header header() {
    return header;
  }

  @Override
  public Cells next() {
    Row row = rows.next();
    if (row == null) {
      return null;
    }
    cells.start(header, Cells.ROWS, ++count);
    cells.weight = row.weight();
    addFeatures(row.features());
    Labels y = row.labels();
    int first = rows.schema().featureCount();
    if (!rows.schema().isMultiLabel()) {
      cells.add(first, y.first() < 0 ? Double.NaN : y.first());
    } else if (y.knownCount() < y.count()) {
      for (int label = 0; label < y.count(); label++) {
        cells.add(first + label, y.value(label));
      }
    } else {
      for (int label = y.first(); label >= 0; label = Bits.next(y.present(), label + 1)) {
        cells.add(first + label, 1.0);
      }
    }
    return cells;
  }

  private void addFeatures(Features x) {
    int[] missing = Arrays.copyOf(x.missing(), x.missing().length + 1);
    missing[missing.length - 1] = Integer.MAX_VALUE;
    for (int p = 0, gap = 0; p < x.size() || gap < missing.length - 1; ) {
      if (p < x.size() && x.index(p) < missing[gap]) {
        cells.add(x.index(p), x.value(p++));
      } else {
        cells.add(missing[gap++], Double.NaN);
      }
    }
  }

  @Override
  public double progress() {
    return rows.progress();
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

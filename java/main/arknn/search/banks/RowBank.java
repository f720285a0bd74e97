package arknn.search.banks;

import arknn.data.Features;
import arknn.search.banks.CosineMetric.Rescaling;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * A window, buffer or reservoir. It is searched through bits if its rows are binary and narrow,
 * through columns if they are dense, and otherwise row by row, with no copy.
 */
public final class RowBank extends Bank {
  private static final int WIDEST_BITS = 4096;

  /**
   * Columns are made once one value in this many is not 0, as they are then quicker than the rows.
   * They are dropped at half that share.
   */
  private static final int DENSE_FROM = 8;

  private StoredRow[] rows = {};
  private int oldest;
  private long nonZeros;
  private int nonBinaryRows;
  private PackedRows bits;
  private DenseColumns columns;

  public RowBank(QueryMetric metric, int maxSize) {
    super(metric, maxSize);
  }

  public StoredRow row(int slot) {
    return rows[slot];
  }

  /** The row at a place in the list. */
  public StoredRow at(int position) {
    return rows[(oldest + position) % size()];
  }

  @Override
  int order(int slot) {
    return slot >= oldest ? slot - oldest : slot - oldest + size();
  }

  /** Appends a row, after dropping the first if the list is full. */
  public void add(StoredRow row) {
    if (isFull()) {
      set(oldest, row);
      oldest = oldest + 1 == size() ? 0 : oldest + 1;
    } else {
      set(size(), row);
    }
  }

  public void set(int slot, StoredRow row) {
    changed(slot);
    if (rows.length < capacity()) {
      rows = Arrays.copyOf(rows, capacity());
      bits = null;
      columns = null;
    }
    if (rows[slot] != null) {
      tally(rows[slot].features(), -1);
    }
    rows[slot] = row;
    tally(row.features(), 1);
  }

  /** Replaces each row's features. */
  public void rewrite(UnaryOperator<Features> change) {
    for (int slot = 0; slot < size(); slot++) {
      StoredRow row = rows[slot];
      set(slot, new StoredRow(change.apply(row.features()), row.labels(), row.arrival()));
    }
  }

  private void tally(Features y, int sign) {
    nonZeros += (long) sign * y.size();
    nonBinaryRows += y.isBinary() ? 0 : sign;
  }

  public void rescale(Rescaling change) {
    if (columns == null || !change.isTame()) {
      changedAll();
      return;
    }
    for (int slot = 0; slot < size(); slot++) {
      correct(slot, columns.value(slot, change.feature()), change);
    }
  }

  @Override
  double score(float[] scores) {
    chooseLayout();
    return super.score(scores);
  }

  private void chooseLayout() {
    int width = metric.featureCount();
    boolean asBits = nonBinaryRows == 0 && width <= WIDEST_BITS && columns == null;
    int sparsest = columns == null ? DENSE_FROM : 2 * DENSE_FROM;
    boolean asColumns = !asBits && nonZeros * sparsest >= (long) size() * width;
    if (asBits != (bits != null) || asColumns != (columns != null)) {
      bits = asBits ? new PackedRows(width, capacity()) : null;
      columns = asColumns ? new DenseColumns(width, capacity()) : null;
      changedAll();
    }
  }

  @Override
  double refresh(int slot) {
    Features y = rows[slot].features();
    if (bits != null) {
      bits.put(slot, y);
    } else if (columns != null) {
      columns.put(slot, y);
    }
    return metric.square(y);
  }

  @Override
  void addDots(float[] dots) {
    if (bits != null && metric.isCounting()) {
      bits.addDots(metric.bits(), dots, size());
    } else if (columns != null) {
      columns.addDots(metric.weights(), dots, limit());
    } else {
      for (int slot = 0; slot < size(); slot++) {
        dots[slot] += dot(rows[slot].features(), metric.weights());
      }
    }
  }

  private static float dot(Features y, float[] weights) {
    double dot = 0;
    for (int p = 0; p < y.size(); p++) {
      dot += weights[y.index(p)] * y.value(p);
    }
    return (float) dot;
  }

  @Override
  double distanceTo(int slot, float dot) {
    Features y = rows[slot].features();
    return y.isBinary() && metric.isCounting()
        ? metric.distanceTo(y.size(), (int) dot)
        : metric.distanceTo(y);
  }
}

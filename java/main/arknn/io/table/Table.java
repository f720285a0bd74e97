package arknn.io.table;

import arknn.data.Change;
import java.util.List;

/** Rows of named cells, read once and in order. */
public interface Table extends AutoCloseable {
  /** The name of the data, as results show it. */
  String name();

  /** The columns, if the source declares them before any row; otherwise null. */
  default Header header() {
    return null;
  }

  /** The next row, which is valid until the next call, or null at the end. */
  Cells next();

  /** The share of the table that has been read, or NaN if that is not known. */
  default double progress() {
    return Double.NaN;
  }

  /** The known changes of concept; see {@link arknn.data.RowStream#changes}. */
  default List<Change> changes() {
    return List.of();
  }

  @Override
  default void close() {}
}

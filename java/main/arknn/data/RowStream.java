package arknn.data;

import java.util.List;

/** Rows, read once and in order. Bad input throws {@link BadInputException}. */
public interface RowStream extends AutoCloseable {
  Schema schema();

  /** The next row, or null at the end. */
  Row next();

  /** The share of the stream that has been read, or NaN if that is not known. */
  default double progress() {
    return Double.NaN;
  }

  /** The known changes of concept, in order: at least those that the rows read so far began. */
  default List<Change> changes() {
    return List.of();
  }

  @Override
  default void close() {}
}

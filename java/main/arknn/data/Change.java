package arknn.data;

import java.util.List;

/**
 * A known change of a stream's concept.
 *
 * @param row the number of rows before it begins
 * @param width the rows that it takes; 0 if it is abrupt
 */
public record Change(long row, long width) {
  /** Adds the latest change to a list. Changes that begin at the same row are one. */
  public static void append(List<Change> changes, long row, long width) {
    int last = changes.size() - 1;
    if (last >= 0 && changes.get(last).row == row) {
      changes.set(last, new Change(row, Math.max(width, changes.get(last).width)));
    } else if (row > 0) {
      changes.add(new Change(row, width));
    }
  }
}

package arknn.drift;

import arknn.data.BadInputException;
import java.util.Random;

/** Follows a stream through its changes of concept. */
final class Schedule {
  private final long[] starts;
  private final long period;
  private final long width;
  private long begun;

  /** After the listed starts, a change comes every {@code period} rows, unless that is 0. */
  Schedule(long[] starts, long period, long width) {
    this.starts = starts;
    this.period = period;
    this.width = width;
  }

  /** The row at which a change, counted from 0, begins. */
  private long start(long change) {
    if (change < starts.length) {
      return starts[(int) change];
    }
    long last = starts.length == 0 ? 0 : starts[starts.length - 1];
    return period == 0 ? Long.MAX_VALUE : last + (change - starts.length + 1) * period;
  }

  /** Takes each row in turn, and tells whether a change begins with it. */
  boolean beginsChange(long row) {
    boolean begins = row == start(begun);
    begun += begins ? 1 : 0;
    return begins;
  }

  long begun() {
    return begun;
  }

  BadInputException neverBegun(long rows) {
    return new BadInputException(
        "the first change was to come after row %d, but there are only %d rows"
            .formatted(start(0), rows));
  }

  long fullWidth() {
    return width;
  }

  /** The rows of the latest change, which the next one cuts short. */
  long width() {
    return Math.min(width, start(begun) - start(begun - 1));
  }

  /** Whether a row is still of the former concept, a chance that falls evenly over the width. */
  boolean lingers(long row, Random random) {
    if (begun == 0) {
      return false;
    }
    long since = row - start(begun - 1);
    return since < width() && random.nextDouble() * width() >= since + 0.5;
  }
}

package arknn.learn.guard;

import arknn.state.Archive;
import java.util.Arrays;

/** A feature's next few non-zero values, from which its range and its typical value are judged. */
final class Survey {
  static final int SIZE = 16;

  /** With fewer distinct values than this, quartiles could fall on an outlier. */
  private static final int FOR_QUARTILES = 8;

  private double[] values = new double[SIZE]; // Ascending.
  private int count;
  private long firstRow;
  private long knownRows; // The rows up to the last value, less those in which it was missing.

  Survey(long firstRow) {
    this.firstRow = firstRow;
  }

  void add(double value, long row) {
    if (!isFull()) {
      int at = count++;
      for (; at > 0 && values[at - 1] > value; at--) {
        values[at] = values[at - 1];
      }
      values[at] = value;
      knownRows = row + 1 - firstRow;
    }
  }

  /** Leaves a row in which the feature was missing out of the count of rows. */
  void skipRow() {
    firstRow++;
  }

  boolean isFull() {
    return count == SIZE;
  }

  /** Whether at least three rows in four had a value other than 0. */
  boolean isDense() {
    return 4L * count >= 3 * knownRows;
  }

  /** Whether, after a fair wait, fewer than one row in sixteen has had a value. */
  boolean isStalled(long row) {
    return row - firstRow > 3L * SIZE + (long) SIZE * count;
  }

  double value(int rank) {
    return values[rank];
  }

  /** The median of the values within an interval; NaN if there are none. */
  double median(Interval within) {
    int from = 0;
    int to = count;
    while (from < to && !within.holds(values[from])) {
      from++;
    }
    while (from < to && !within.holds(values[to - 1])) {
      to--;
    }
    return from < to ? values[(from + to - 1) / 2] : Double.NaN;
  }

  /**
   * An interval that no outlier is likely to have widened: the middle half of the distinct values
   * or, if those are few, the nearest two. A sentinel so counts once, however often it occurs.
   *
   * @param plausible of just two values, one that is greater in size than this is left out
   */
  Interval core(double plausible) {
    double[] distinct = distinct();
    int last = distinct.length - 1;
    if (distinct.length >= FOR_QUARTILES) {
      return new Interval(distinct[distinct.length / 4], distinct[last - distinct.length / 4]);
    }
    if (last == 1 && Math.abs(distinct[0]) > plausible != Math.abs(distinct[1]) > plausible) {
      return Interval.EMPTY.with(distinct[Math.abs(distinct[0]) > plausible ? 1 : 0]);
    }
    int best = 0;
    for (int i = 1; i < last; i++) {
      if (distinct[i + 1] - distinct[i] < distinct[best + 1] - distinct[best]) {
        best = i;
      }
    }
    return new Interval(distinct[best], distinct[Math.min(best + 1, last)]);
  }

  /** Ascending, with 0 among them unless the feature is dense. */
  private double[] distinct() {
    double[] all = Arrays.copyOf(values, isDense() ? SIZE : SIZE + 1);
    Arrays.sort(all);
    int kept = 1;
    for (double value : all) {
      if (value != all[kept - 1]) {
        all[kept++] = value;
      }
    }
    return Arrays.copyOf(all, kept);
  }

  /** Saves {@code saved}, which may be null, or ignores it and loads; see {@link Archive}. */
  static Survey persist(Archive archive, Survey saved) {
    if (!archive.flag(saved != null)) {
      return null;
    }
    Survey survey = archive.isLoading() ? new Survey(0) : saved;
    survey.values = archive.doubles(survey.values);
    survey.count = archive.integer(survey.count);
    survey.firstRow = archive.int64(survey.firstRow);
    survey.knownRows = archive.int64(survey.knownRows);
    return survey;
  }
}

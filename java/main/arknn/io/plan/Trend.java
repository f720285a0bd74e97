package arknn.io.plan;

import arknn.io.plan.Looks.Hint;
import arknn.state.Archive;

/**
 * Watches a column of numbers for as long as it may be a counter or a clock. Those tell only how
 * old a row is, and as features they would make the newest rows the nearest.
 *
 * @param suspect whether its name or its first value marks it as one from the start
 * @param small whether it has had a value too small for a date, so that ties and fractions count
 *     against it
 */
record Trend(boolean suspect, boolean small, double last, long rises, long falls, long ties) {
  /** Chance gives this many steps one way once in twenty million columns. */
  private static final int STEPS = 10;

  private static final int MOST_TIES = 1000;
  private static final double FIRST_SERIAL_DATE = 20_000;

  /** Of a column that is declared as numbers, and has had none yet. */
  static final Trend UNSEEN = new Trend(false, false, Double.NaN, 0, 0, 0);

  /** The trend of a column's first value, or null if that rules out a counter. */
  static Trend of(double first, Hint hint) {
    boolean small = Math.abs(first) < FIRST_SERIAL_DATE;
    boolean whole = first == Math.rint(first);
    boolean suspect =
        hint == Hint.TIME
            ? !small
            : whole && (hint == Hint.ID || hint == Hint.ROW_ID || isEpoch(first));
    return small && !whole && hint != Hint.TIME ? null : new Trend(suspect, small, first, 0, 0, 0);
  }

  /** Whether it could count seconds since 1970, or thousandths of them and so on. */
  static boolean isEpoch(double value) {
    for (double unit = 1; unit <= 1e9; unit *= 1000) {
      if (value >= 1e9 * unit && value < 2.2e9 * unit) {
        return true;
      }
    }
    return false;
  }

  /** The trend after one more value, or null once the column has shown that it is no counter. */
  Trend after(double value, Hint hint) {
    if (Double.isNaN(last)) {
      return of(value, hint);
    }
    Trend next =
        new Trend(
            suspect,
            small || Math.abs(value) < FIRST_SERIAL_DATE,
            value,
            rises + (value > last ? 1 : 0),
            falls + (value < last ? 1 : 0),
            ties + (value == last ? 1 : 0));
    boolean strict = next.small && hint != Hint.TIME;
    // A few steps back are allowed, as when a second file counts from 1 again.
    long misfits = Math.min(next.rises, next.falls) + (strict ? next.ties : 0);
    boolean broken = STEPS * misfits > next.steps() || (strict && value != Math.rint(value));
    return broken || (next.ties > MOST_TIES && !next.isCounter()) ? null : next;
  }

  long steps() {
    return Math.max(rises, falls);
  }

  /** Whether its name or its first value, and all its steps, say that it is one. */
  boolean isSurelyACounter() {
    return suspect && steps() >= STEPS;
  }

  boolean isCounter() {
    return suspect || steps() >= STEPS;
  }

  static Trend persist(Archive archive, Trend trend) {
    Trend saved = trend == null ? new Trend(false, false, 0, 0, 0, 0) : trend;
    return archive.flag(trend != null)
        ? new Trend(
            archive.flag(saved.suspect),
            archive.flag(saved.small),
            archive.real(saved.last),
            archive.int64(saved.rises),
            archive.int64(saved.falls),
            archive.int64(saved.ties))
        : null;
  }
}

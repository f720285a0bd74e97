package arknn.drift;

import arknn.data.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * When concepts change, as a user writes it. Each figure is a number of rows, or a share of the
 * source such as {@code 25%}.
 *
 * @param at the rows before each change, joined by commas; may be empty
 * @param every the rows between further changes, after the last of those; may be empty
 * @param width the rows that a change takes
 * @param recurring whether two concepts take turns, where otherwise each change brings a new one
 */
public record Timing(String at, String every, String width, boolean recurring) {
  private static final String FIGURE = "\\d{1,15}|\\d{1,3}(\\.\\d+)?%";

  public Timing {
    at = at.strip();
    every = every.strip();
    width = width.strip();
    listed(at).forEach(figure -> check("-at", figure));
    if (!every.isEmpty()) {
      check("-every", every);
    }
    check("-width", width);
  }

  private static List<String> listed(String figures) {
    return figures.isEmpty() ? List.of() : List.of(figures.split("\\s*,\\s*", -1));
  }

  private static void check(String option, String figure) {
    if (!figure.matches(FIGURE)) {
      throw new BadInputException(
          "%s needs a number of rows or a share such as 25%%, not '%s'".formatted(option, figure));
    }
  }

  boolean namesChanges() {
    return !at.isEmpty() || !every.isEmpty();
  }

  /** The same, but with a change at {@code usual} if it names none. */
  Timing orAt(String usual) {
    return namesChanges() ? this : new Timing(usual, every, width, recurring);
  }

  /** In rows. The source's length is asked for only if a figure is a share of it. */
  Schedule schedule(LongSupplier length) {
    long[] starts = listed(at).stream().mapToLong(figure -> rows(figure, length)).toArray();
    Arrays.sort(starts);
    long period = every.isEmpty() ? 0 : rows(every, length);
    if ((starts.length > 0 && starts[0] == 0) || (period == 0 && !every.isEmpty())) {
      throw new BadInputException("a change needs at least one row before it");
    }
    return new Schedule(Arrays.stream(starts).distinct().toArray(), period, rows(width, length));
  }

  /** Rounded up, so that -every 25% gives no fifth change in the last rows. */
  private static long rows(String figure, LongSupplier length) {
    if (!figure.endsWith("%")) {
      return Long.parseLong(figure);
    }
    double percent = Double.parseDouble(figure.substring(0, figure.length() - 1));
    return (long) Math.ceil(percent * (double) length.getAsLong() / 100);
  }
}

package arknn.learn.plus;

import arknn.data.Labels;
import arknn.state.Archive;
import arknn.state.SeededRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Notices when rows come in runs of like labels, as those of a sorted table do. Such a stream shows
 * neither how well an independent row would be judged, nor whether its concept has changed.
 */
final class Runs {
  private static final double RATE = 0.01;
  private static final double LATE_RATE = 0.002;
  private static final float HINDSIGHT_DISCOUNT = 0.5f;
  private static final double LONG_RUNS_BELOW = 0.3;
  private static final double MARGIN = 0.02;
  private static final double IN_RUNS_BELOW = 0.6;
  private static final double MIXED_FROM = 0.85;

  // How much a row's labels differ from those of the last row, and from those of any stored row.
  private double fromLast;
  private double fromAny;
  private double fromLate; // From the last row that a late forecast could know of.
  private long rows;

  /**
   * 1 if rows differ from the last about as much as from any, down to 0 if they differ far less.
   */
  private static float mixing(double fromLast, double fromAny) {
    double ratio = (fromLast + MARGIN) / (fromAny + MARGIN);
    return (float) Math.max(0, Math.min(1, (ratio - IN_RUNS_BELOW) / (MIXED_FROM - IN_RUNS_BELOW)));
  }

  /** A table in runs is shuffled. Any other keeps its order, which may be that of time. */
  static int[] mixedOrder(List<Labels> table) {
    List<Integer> order = IntStream.range(0, table.size()).boxed().toList();
    List<Integer> shuffled = new ArrayList<>(order);
    Collections.shuffle(shuffled, new SeededRandom(1));
    boolean mixed = mixing(meanChange(table, order), meanChange(table, shuffled)) == 1;
    return (mixed ? order : shuffled).stream().mapToInt(Integer::intValue).toArray();
  }

  private static double meanChange(List<Labels> table, List<Integer> order) {
    Numbering numbers = new Numbering();
    double sum = 0;
    Labelset last = null;
    for (int row : order) {
      Labelset next = new Labelset(table.get(row), numbers);
      sum += last == null ? 0 : 1 - next.agreement(last);
      last = next;
    }
    return sum / Math.max(1, order.size() - 1);
  }

  /** Notes the next row, and returns the stream's {@link #mixing}. */
  float watch(Labelset truth, int hidden, Memory memory) {
    Labelset last = memory.labelset(0);
    Labelset any = memory.labelset(memory.someAge(rows));
    double rate = Math.max(RATE, 1.0 / ++rows);
    if (last != null && any != null) {
      fromLast += rate * (1 - truth.agreement(last) - fromLast);
      fromAny += rate * (1 - truth.agreement(any) - fromAny);
    }
    Labelset late = memory.labelset(hidden);
    if (hidden > 0 && late != null) {
      fromLate += LATE_RATE * (1 - truth.agreement(late) - fromLate);
    }
    return mixing(fromLast, fromAny);
  }

  /**
   * Makes a late forecast less sure, if rows come in runs. The experts cannot unlearn the rows that
   * came between such a forecast and its labels, so its judge finds them better than they were. And
   * after n rows of long runs, labels that are all new come with a chance of lag / (lag + n).
   */
  void hedge(Verdict verdict, int lag, boolean singleLabel) {
    double givenAway = Math.max(0, Math.min(1, (fromLate - fromLast) / (fromAny + MARGIN)));
    double hindsight = (1 - mixing(fromLast, fromAny)) * Math.sqrt(givenAway);
    double novelty = Math.max(0, 1 - fromLast / LONG_RUNS_BELOW) * lag / ((double) lag + rows);
    verdict.soften((float) (1 - HINDSIGHT_DISCOUNT * hindsight), (float) novelty, singleLabel);
  }

  void persist(Archive archive) {
    fromLast = archive.real(fromLast);
    fromAny = archive.real(fromAny);
    fromLate = archive.real(fromLate);
    rows = archive.int64(rows);
  }
}

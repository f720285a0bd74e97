package arknn.metrics;

import arknn.data.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How far accuracy drops at each known change of concept, and how soon it is back. */
public final class Recovery {
  /** The rows of a stretch, over which accuracy is averaged. */
  private static final int STRETCH = 100;

  private static final int MOST_ROWS_BEFORE = 500;
  private static final double RECOVERED_SHARE = 0.95;
  private static final int CURVE_ROWS_BEFORE = 200;
  private static final int CURVE_STEP = 10;
  private static final int REMEMBERED = 1024;

  /**
   * What one change did. The figures are NaN if no row was scored before it, or none after it.
   *
   * @param before the accuracy over the latter half of the rows since the last change, 500 at most
   * @param depth how far the worst stretch before the recovery is below that
   * @param rowsToRecover the rows from the change to the first stretch that is back at 95% of
   *     {@code before}; if none is, to the next change or the end
   */
  public record Drop(
      Change change, double before, double depth, double rowsToRecover, boolean recovered) {}

  // Rings, by the number of rows scored: the sum of their accuracies, and the next one's row.
  private final double[] sums = new double[REMEMBERED];
  private final long[] rowNumbers = new long[REMEMBERED];
  private final List<Drop> drops = new ArrayList<>();
  private final Map<Long, double[]> sumAndCountByOffset = new TreeMap<>();
  private long scored;
  private long scoredAtChange;
  private long rows;

  private Change change;
  private double before = Double.NaN;
  private double lowest;
  private long recoveredAt;

  /** The next row is the first of a change, which only gets figures if it {@code counts}. */
  public void begin(Change next, boolean counts) {
    if (change != null) {
      drops.add(current());
    }
    long span = Math.min(MOST_ROWS_BEFORE, (scored - scoredAtChange + 1) / 2);
    before = counts ? mean(scored, span) : Double.NaN;
    change = next;
    scoredAtChange = scored;
    lowest = Double.POSITIVE_INFINITY;
    recoveredAt = -1;
    for (int back = 0; back <= CURVE_ROWS_BEFORE && back < scored; back += CURVE_STEP) {
      addToCurve(-back, scored - back);
    }
  }

  /** Takes every row's accuracy in turn; NaN if it was not scored. */
  public void add(double accuracy) {
    if (!Double.isNaN(accuracy)) {
      rowNumbers[slot(scored)] = rows;
      sums[slot(scored + 1)] = sums[slot(scored)] + accuracy;
      scored++;
    }
    rows++;
    if (!Double.isNaN(before)) {
      if (scored - scoredAtChange >= STRETCH) {
        judge(mean(scored, STRETCH), rowNumbers[slot(scored - STRETCH)] - change.row());
      }
      if (isOnCurve(rows - change.row())) {
        addToCurve(rows - change.row(), scored);
      }
    }
  }

  private void judge(double stretch, long start) {
    boolean back = stretch >= RECOVERED_SHARE * before;
    // A gradual change may do its worst at any time while it lasts.
    if (start <= change.width() && stretch < lowest && !back) {
      recoveredAt = -1;
    }
    if (recoveredAt < 0) {
      lowest = Math.min(lowest, stretch);
      recoveredAt = back ? start : -1;
    }
  }

  /** Every 10th row up to 1,000, every 100th up to 10,000, and so on. */
  private static boolean isOnCurve(long offset) {
    long step = CURVE_STEP;
    while (offset > 100 * step) {
      step *= 10;
    }
    return offset % step == 0;
  }

  private void addToCurve(long offset, long end) {
    if (!Double.isNaN(before)) {
      double[] point = sumAndCountByOffset.computeIfAbsent(offset, unused -> new double[2]);
      point[0] += mean(end, Math.min(end, STRETCH));
      point[1]++;
    }
  }

  private double mean(long end, long span) {
    return (sums[slot(end)] - sums[slot(end - span)]) / (double) span;
  }

  private static int slot(long count) {
    return (int) (count % REMEMBERED);
  }

  private Drop current() {
    long after = scored - scoredAtChange;
    if (Double.isNaN(before) || after == 0) {
      return new Drop(change, Double.NaN, Double.NaN, Double.NaN, false);
    }
    if (after < STRETCH) {
      judge(mean(scored, after), 0);
    }
    boolean recovered = recoveredAt >= 0;
    long taken = recovered ? recoveredAt : rows - change.row();
    return new Drop(change, before, Math.max(0, before - lowest), (double) taken, recovered);
  }

  /** One for each change. Call it once the stream has ended. */
  public List<Drop> drops() {
    List<Drop> all = new ArrayList<>(drops);
    if (change != null) {
      all.add(current());
    }
    return all;
  }

  /** Pairs of the rows since a change, and the last stretch's accuracy then, over all changes. */
  public double[][] meanCurve() {
    List<double[]> curve = new ArrayList<>();
    sumAndCountByOffset.forEach(
        (offset, point) -> curve.add(new double[] {offset.doubleValue(), point[0] / point[1]}));
    return curve.toArray(new double[0][]);
  }
}

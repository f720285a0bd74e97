package arknn.learn.guard;

import arknn.state.Archive;

/**
 * Divides each row's weight by the geometric mean of the recent ones. So only ratios matter, equal
 * weights all become exactly 1, and a spike hardly moves the mean.
 */
public final class RelativeWeights {
  private static final int HORIZON = 256;
  private static final double HEAVIEST = 100;

  private int rows;
  private double meanLog;

  /** Takes the next row's weight, which is positive, and returns the relative one. */
  public double next(double weight) {
    rows = Math.min(HORIZON, rows + 1);
    if (weight == 1 && meanLog == 0) {
      return 1;
    }
    double log = StrictMath.log(Math.min(weight, Double.MAX_VALUE));
    meanLog += (log - meanLog) / rows;
    return Math.max(Double.MIN_NORMAL, Math.min(HEAVIEST, StrictMath.exp(log - meanLog)));
  }

  public void persist(Archive archive) {
    rows = archive.integer(rows);
    meanLog = archive.real(meanLog);
  }
}

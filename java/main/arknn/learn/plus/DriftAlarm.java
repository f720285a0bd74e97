package arknn.learn.plus;

import arknn.state.Archive;

/** Page's CUSUM test for a lasting fall in a score between 0 and 1. */
final class DriftAlarm {
  private static final float RATE = 0.002f;
  private static final float LEAST_SPREAD = 0.1f; // One slip in a near-perfect run is no fall.
  private static final float SLACK = 0.3f;
  private static final float THRESHOLD = 18;

  private double mean;
  private double variance;
  private double shortfall;
  private int rowsFalling;
  private long rows;

  /** The number of rows since the fall began, if this one raises the alarm; otherwise 0. */
  int watch(float score) {
    double rate = Math.max(RATE, 1.0 / ++rows);
    double fall = mean - score;
    mean -= rate * fall;
    variance += rate * (fall * fall - variance);
    shortfall = Math.max(0, shortfall + fall / (Math.sqrt(variance) + LEAST_SPREAD) - SLACK);
    rowsFalling = shortfall > 0 ? rowsFalling + 1 : 0;
    if (shortfall < THRESHOLD) {
      return 0;
    }
    int since = rowsFalling;
    shortfall = 0;
    rowsFalling = 0;
    rows = 0;
    return since;
  }

  void persist(Archive archive) {
    mean = archive.real(mean);
    variance = archive.real(variance);
    shortfall = archive.real(shortfall);
    rowsFalling = archive.integer(rowsFalling);
    rows = archive.int64(rows);
  }
}

package arknn.learn.plus;

import arknn.state.Archive;
import java.util.Arrays;

/**
 * Turns a column's values into z-scores, in a way that no outlier, sentinel or offset can upset. A
 * column with a long upper tail is first replaced by the square root of its excess over its lowest
 * value.
 *
 * @param origin subtracted from a value first
 * @param graded whether the column is more than on or off
 */
record Spread(double origin, boolean rooted, double mean, double gain, boolean graded) {
  /** Scores are squeezed from here on, towards one more than this. Their order is kept. */
  static final float KNEE = 2.3f;

  /** Values further from the median than this many typical distances are left out of a measure. */
  private static final float FENCE = 20;

  private static final float ROOTED_FROM_SKEW = 0.5f;
  private static final int PROBES = 31;
  private static final double LARGEST = 1e90; // Sums of cubes cannot overflow.
  private static final double SMALLEST = 1e-90;

  /** Measures the first {@code count} values, at least one, and overwrites them. */
  static Spread of(double[] values, int count) {
    double median = median(values, count);
    int others = 0;
    double[] distances = new double[count];
    for (int i = 0; i < count; i++) {
      values[i] = bounded(values[i]);
      distances[others] = Math.abs(values[i] - median);
      others += distances[others] > 0 ? 1 : 0;
    }
    if (others == 0) {
      // In a column that has been constant, any other value is as far out as can be.
      return new Spread(median, false, 0, 1 / SMALLEST, false);
    }
    double typical = Math.max(SMALLEST, median(distances, others));
    int kept = 0;
    double lowest = median;
    for (int i = 0; i < count; i++) {
      if (Math.abs(values[i] - median) <= FENCE * typical) {
        lowest = values[i] < lowest ? values[i] : lowest;
        values[kept++] = values[i];
      }
    }
    return ofInliers(values, kept, lowest, typical);
  }

  private static Spread ofInliers(double[] values, int count, double lowest, double unit) {
    double sum = 0;
    double squares = 0;
    double cubes = 0;
    double roots = 0;
    double perUnit = 1 / unit;
    for (int i = 0; i < count; i++) {
      double excess = (values[i] - lowest) * perUnit;
      sum += excess;
      squares += excess * excess;
      cubes += excess * excess * excess;
      roots += Math.sqrt(excess);
    }
    double mean = sum / count;
    double variance = Math.max(SMALLEST, squares / count - mean * mean);
    double third = cubes / count - 3 * mean * variance - mean * mean * mean;
    boolean graded = cubes * sum > (1 + 1e-6) * squares * squares;
    if (!graded || third < ROOTED_FROM_SKEW * variance * Math.sqrt(variance)) {
      return new Spread(lowest, false, mean * unit, perUnit / Math.sqrt(variance), graded);
    }
    double meanRoot = roots / count;
    double gain = 1 / Math.sqrt(unit * (mean - meanRoot * meanRoot));
    return new Spread(lowest, true, meanRoot * Math.sqrt(unit), gain, true);
  }

  /** The median of a few evenly spaced values. */
  private static double median(double[] values, int count) {
    double[] probes = new double[Math.min(count, PROBES)];
    for (int i = 0; i < probes.length; i++) {
      probes[i] = values[i * count / probes.length];
    }
    Arrays.sort(probes);
    return bounded(probes[(probes.length - 1) / 2]);
  }

  private static double bounded(double value) {
    return Math.abs(value) < LARGEST ? value : Math.copySign(LARGEST, value);
  }

  float score(double value) {
    double excess = bounded(value) - origin;
    if (rooted) {
      excess = Math.copySign(Math.sqrt(Math.abs(excess)), excess);
    }
    double z = (excess - mean) * gain;
    double beyond = Math.abs(z) - KNEE;
    return (float) (beyond <= 0 ? z : Math.copySign(KNEE + beyond / (1 + beyond), z));
  }

  /** Saves {@code spread}, or ignores it and loads. */
  static Spread persist(Archive archive, Spread spread) {
    Spread saved = archive.isLoading() ? new Spread(0, false, 0, 0, false) : spread;
    return new Spread(
        archive.real(saved.origin),
        archive.flag(saved.rooted),
        archive.real(saved.mean),
        archive.real(saved.gain),
        archive.flag(saved.graded));
  }
}

package arknn.search.banks;

/** Sums for the filter, which need no fixed order: four at a time hide the latency of an add. */
final class Sums {
  private Sums() {}

  static double ofSquares(double[] values) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int i = 0;
    for (; i < values.length - 3; i += 4) {
      a += values[i] * values[i];
      b += values[i + 1] * values[i + 1];
      c += values[i + 2] * values[i + 2];
      d += values[i + 3] * values[i + 3];
    }
    for (; i < values.length; i++) {
      a += values[i] * values[i];
    }
    return a + b + c + d;
  }
}

package arknn.search.banks;

import arknn.data.Features;

/** The Euclidean distance of raw values. The score of {@code y} is {@code x·y - |y|² / 2}. */
public final class EuclideanMetric extends QueryMetric {
  private static final double GREATEST_NORM = 1e15;

  private double norm;

  public EuclideanMetric(int featureCount) {
    super(featureCount);
  }

  @Override
  int weigh(Features x, float[] weights, int[] active) {
    for (int p = 0; p < x.size(); p++) {
      active[p] = x.index(p);
      weights[x.index(p)] = (float) x.value(p);
    }
    norm = Math.sqrt(square(x));
    return x.size();
  }

  @Override
  boolean isCounting() {
    return query().isBinary();
  }

  @Override
  boolean isIndifferent() {
    return false;
  }

  @Override
  double square(Features y) {
    if (y.isBinary()) {
      return y.size();
    }
    double square = 0;
    for (int p = 0; p < y.size(); p++) {
      square += y.value(p) * y.value(p);
    }
    return square;
  }

  @Override
  double square(double[] y) {
    return Sums.ofSquares(y);
  }

  @Override
  float offset() {
    return 0;
  }

  @Override
  float gain(double square) {
    return 1;
  }

  @Override
  float bias(double square) {
    return (float) (-square / 2);
  }

  @Override
  float risk(double square) {
    return Double.isNaN(square) ? Float.POSITIVE_INFINITY : (float) square;
  }

  @Override
  double error(double risk) {
    double longest = Math.sqrt(risk);
    double reach = norm + longest;
    return reach > LEAST_NORM && reach < GREATEST_NORM
        ? FLOAT_ROUNDING * (roundings() * norm * longest + 4 * reach * reach)
        : Double.POSITIVE_INFINITY;
  }

  @Override
  public double distanceTo(Features y) {
    Features x = query();
    double sum = 0;
    for (int p = 0, q = 0; p < x.size() || q < y.size(); ) {
      int left = p < x.size() ? x.index(p) : Integer.MAX_VALUE;
      int right = q < y.size() ? y.index(q) : Integer.MAX_VALUE;
      double gap = (left <= right ? x.value(p++) : 0) - (right <= left ? y.value(q++) : 0);
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  }

  @Override
  double distanceTo(int size, int shared) {
    return Math.sqrt(query().size() + size - 2.0 * shared);
  }
}

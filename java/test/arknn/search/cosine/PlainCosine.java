package arknn.search.cosine;

/** The scaled cosine distance, written as it is defined. */
public final class PlainCosine {
  private final double[] low;
  private final double[] high;

  public PlainCosine(int width) {
    low = new double[width];
    high = new double[width];
  }

  public void widen(double[] x) {
    for (int i = 0; i < x.length; i++) {
      low[i] = Math.min(low[i], x[i]);
      high[i] = Math.max(high[i], x[i]);
    }
  }

  public double distance(double[] a, double[] b) {
    double dot = 0;
    double squareA = 0;
    double squareB = 0;
    for (int i = 0; i < a.length; i++) {
      double width = high[i] - low[i];
      if (width > 0 && Double.isFinite(width)) {
        double u = (a[i] - low[i]) / width;
        double v = (b[i] - low[i]) / width;
        dot += u * v;
        squareA += u * u;
        squareB += v * v;
      }
    }
    double distance = 1 - dot / (Math.sqrt(squareA) * Math.sqrt(squareB));
    return Double.isFinite(distance) ? distance : 1;
  }
}

package arknn.search.banks;

import arknn.data.Features;
import arknn.search.Ranges;
import arknn.search.cosine.ScaledCosine;
import arknn.state.Archive;
import java.util.List;

/**
 * {@link ScaledCosine}. With {@code u} the scaled query and {@code v = y * factor + shift} a scaled
 * vector, the score is {@code u·v / |v|}.
 */
public final class CosineMetric extends QueryMetric {
  /** The relative error that corrections may leave in a kept squared norm. */
  static final double MOST_DOUBT = 0x1p-18;

  private static final double GREATEST_NORM = 1e10;
  private static final double GREATEST_FACTOR = 1e15;
  private static final double WORST_CONDITION = 1000;

  /** A change in how one feature is scaled. */
  public record Rescaling(
      int feature, double oldFactor, double oldShift, double factor, double shift) {
    /** Whether floats hold the feature's values well enough, before and after. */
    boolean isTame() {
      return tame(oldFactor) && tame(factor);
    }

    /** Whether no vector that lacks the feature is affected, and none had it until now. */
    boolean isOpening() {
      return oldFactor == 0 && shift == 0;
    }
  }

  /** Hears of each {@link Rescaling}. */
  public interface Listener {
    void rescale(Rescaling change);
  }

  private final Ranges ranges;
  private final ScaledCosine exact;
  private final double[] factors;
  private final double[] shifts;
  private final double[] scaled;

  private double norm;
  private double offset;
  private double shiftSquare;
  private boolean tame;
  private boolean exactIsAimed;

  public CosineMetric(int featureCount) {
    super(featureCount);
    ranges = new Ranges(featureCount);
    exact = new ScaledCosine(ranges);
    factors = new double[featureCount];
    shifts = new double[featureCount];
    scaled = new double[featureCount];
  }

  private static boolean tame(double factor) {
    return factor == 0 || (factor < GREATEST_FACTOR && factor > 1 / GREATEST_FACTOR);
  }

  public void widen(Features x, Listener listener) {
    ranges.widen(
        x,
        (feature, oldSpan) -> {
          double oldFactor = factors[feature];
          double oldShift = shifts[feature];
          derive(feature);
          Rescaling change =
              new Rescaling(feature, oldFactor, oldShift, factors[feature], shifts[feature]);
          // Only the row in training has a feature that opens, and nothing has measured it yet.
          if (!change.isOpening()) {
            listener.rescale(change);
          }
        });
  }

  /** Fits the ranges to these rows alone. Every bank must then have been rewritten. */
  public void refit(List<Features> rows) {
    ranges.clear();
    exact.reset();
    rows.forEach(ranges::widen);
    for (int feature = 0; feature < factors.length; feature++) {
      derive(feature);
    }
  }

  private void derive(int feature) {
    factors[feature] = 1 / ranges.span(feature);
    shifts[feature] = ranges.scale(feature, 0);
  }

  @Override
  int weigh(Features x, float[] weights, int[] active) {
    int[] shifted = ranges.shifted();
    int count = 0;
    double square = 0;
    double cross = 0;
    double corner = 0;
    boolean allTame = true;
    for (int p = 0, next = 0; p < x.size() || shifted[next] != Ranges.END; ) {
      int feature = Math.min(p < x.size() ? x.index(p) : Ranges.END, shifted[next]);
      next += shifted[next] == feature ? 1 : 0;
      double value = p < x.size() && x.index(p) == feature ? x.value(p++) : 0;
      double factor = factors[feature];
      double shift = shifts[feature];
      double u = value * factor + shift;
      active[count++] = feature;
      weights[feature] = (float) (u * factor);
      square += u * u;
      cross += u * shift;
      corner += shift * shift;
      allTame &= tame(factor);
    }
    norm = Math.sqrt(square);
    offset = cross;
    shiftSquare = corner;
    tame = allTame;
    exactIsAimed = false;
    return count;
  }

  @Override
  boolean isCounting() {
    return ranges.isBinary() && query().isBinary();
  }

  @Override
  boolean isIndifferent() {
    return norm == 0 && shiftSquare == 0;
  }

  @Override
  double square(Features y) {
    if (ranges.isBinary()) {
      return y.size();
    }
    double square = shiftSquare;
    for (int p = 0; p < y.size(); p++) {
      double part = y.value(p) * factors[y.index(p)];
      square += part * (part + 2 * shifts[y.index(p)]);
    }
    return square;
  }

  @Override
  double square(double[] y) {
    if (ranges.isBinary()) {
      return Sums.ofSquares(y);
    }
    for (int i = 0; i < y.length; i++) {
      scaled[i] = y[i] * factors[i] + shifts[i];
    }
    return Sums.ofSquares(scaled);
  }

  @Override
  float offset() {
    return (float) offset;
  }

  @Override
  float gain(double square) {
    return square > 0 ? (float) (1 / Math.sqrt(square)) : 0;
  }

  @Override
  float bias(double square) {
    return 0;
  }

  @Override
  float risk(double square) {
    boolean usable =
        square == 0 ? shiftSquare == 0 : square > LEAST_NORM * LEAST_NORM && square < GREATEST_NORM;
    return usable ? gain(square) : Float.POSITIVE_INFINITY;
  }

  /** Near the ranges' low corner, {@code y * factor} and the shift cancel, and errors grow. */
  @Override
  double error(double risk) {
    double corner = Math.sqrt(shiftSquare);
    double condition = 1 + 2 * corner * risk;
    boolean trusted =
        tame
            && condition < WORST_CONDITION
            && norm > LEAST_NORM * (1 + 1e4 * corner)
            && norm < GREATEST_NORM;
    return trusted
        ? norm * (FLOAT_ROUNDING * (roundings() + 8) * condition + MOST_DOUBT)
        : Double.POSITIVE_INFINITY;
  }

  @Override
  public double distanceTo(Features y) {
    if (!exactIsAimed) {
      exact.aim(query());
      exactIsAimed = true;
    }
    return exact.distanceTo(y);
  }

  @Override
  double distanceTo(int size, int shared) {
    return ScaledCosine.distance(shared, norm, Math.sqrt(size));
  }

  public void persist(Archive archive) {
    ranges.persist(archive);
    for (int feature = 0; feature < factors.length; feature++) {
      derive(feature);
    }
  }
}

package arknn.learn.adjusting;

import arknn.data.Features;
import arknn.simd.DistanceKernels;
import arknn.simd.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;

/**
 * k-means from a k-means++ start, with the draws and the results of MOA's {@code CoresetKMeans}.
 * That class would take most of MLSAMkNN's time; this one measures all points at once, only against
 * centres that have moved, and only on the features that some point has.
 */
final class KMeans {
  private final int size;
  private final int[] features;
  private final double[][] columns;
  private final double[][] centres;
  private final double[][] squares; // From each centre to each point.

  private KMeans(List<Features> points, int count) {
    size = points.size();
    BitSet held = new BitSet();
    for (Features y : points) {
      for (int p = 0; p < y.size(); p++) {
        held.set(y.index(p));
      }
    }
    features = held.stream().toArray();
    columns = new double[features.length][Kernels.roundUp(size)];
    for (int point = 0; point < size; point++) {
      Features y = points.get(point);
      for (int i = 0, p = 0; p < y.size(); i++) {
        if (features[i] == y.index(p)) {
          columns[i][point] = y.value(p++);
        }
      }
    }
    centres = new double[count][features.length];
    squares = new double[count][Kernels.roundUp(size)];
  }

  /** The squared distances between the points must not overflow. */
  static List<Features> centres(List<Features> points, int count, Random random) {
    KMeans means = new KMeans(points, count);
    means.seed(random);
    means.converge();
    List<Features> found = new ArrayList<>();
    Features.Builder builder = new Features.Builder();
    for (double[] centre : means.centres) {
      for (int i = 0; i < centre.length; i++) {
        builder.add(means.features[i], centre[i]);
      }
      found.add(builder.build());
    }
    return found;
  }

  private void seed(Random random) {
    double[] least = new double[size];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    for (int centre = 0; centre < centres.length; centre++) {
      int chosen = centre == 0 ? random.nextInt(size) : draw(least, random);
      for (int i = 0; i < columns.length; i++) {
        centres[centre][i] = columns[i][chosen];
      }
      measure(centre);
      for (int point = 0; point < size; point++) {
        least[point] = Math.min(least[point], squares[centre][point]);
      }
    }
  }

  /** A point, with a chance in proportion to its weight; the first if all weigh nothing. */
  private static int draw(double[] weights, Random random) {
    double total = 0;
    for (double weight : weights) {
      total += weight;
    }
    double target = total > 0 ? total * random.nextDouble() : -1;
    int point = 0;
    for (double sum = weights[0]; sum <= target && point + 1 < weights.length; ) {
      sum += weights[++point];
    }
    return point;
  }

  private void measure(int centre) {
    double[] out = squares[centre];
    Arrays.fill(out, 0);
    DistanceKernels.active().addSquares(columns, centres[centre], columns.length, out, out.length);
  }

  private void converge() {
    int[] before = new int[size];
    Arrays.fill(before, -1);
    for (int[] now = assign(); !Arrays.equals(before, now); now = assign()) {
      BitSet changed = new BitSet();
      for (int point = 0; point < size; point++) {
        if (before[point] != now[point]) {
          changed.set(now[point]);
          changed.set(before[point] < 0 ? now[point] : before[point]);
        }
      }
      for (int centre : changed.stream().toArray()) {
        if (move(centre, now)) {
          measure(centre);
        }
      }
      before = now;
    }
  }

  /** Each point's nearest centre; of equals, the first. */
  private int[] assign() {
    int[] nearest = new int[size];
    double[] least = squares[0].clone();
    for (int centre = 1; centre < centres.length; centre++) {
      for (int point = 0; point < size; point++) {
        double square = squares[centre][point];
        if (square < least[point] && Math.sqrt(square) < Math.sqrt(least[point])) {
          least[point] = square;
          nearest[point] = centre;
        }
      }
    }
    return nearest;
  }

  /** Moves a centre to the mean of its points, if it has any; returns whether it moved. */
  private boolean move(int centre, int[] nearest) {
    double[] mean = new double[columns.length];
    int members = 0;
    for (int point = 0; point < size; point++) {
      if (nearest[point] == centre) {
        members++;
        for (int i = 0; i < mean.length; i++) {
          mean[i] += columns[i][point];
        }
      }
    }
    for (int i = 0; i < mean.length; i++) {
      mean[i] /= members;
    }
    if (members == 0 || Arrays.equals(mean, centres[centre])) {
      return false;
    }
    centres[centre] = mean;
    return true;
  }
}

package arknn.learn.clusters;

import arknn.data.Bits;
import arknn.data.Labels;
import arknn.search.cosine.ScaledCosine;
import arknn.simd.DistanceKernels;
import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.Arrays;

/** The labels of each cluster's prototype, and their exact distance from a labelset. */
final class LabelPrototypes {
  /** How labelsets are compared. */
  enum Distance {
    EUCLIDEAN,
    /** 0 between equal vectors, even empty ones. */
    COSINE;

    double between(Labels a, Labels b) {
      int shared = 0;
      for (int word = 0; word < a.present().length; word++) {
        shared += Long.bitCount(a.present()[word] & b.present()[word]);
      }
      int left = Bits.count(a.present());
      int right = Bits.count(b.present());
      int differing = left + right - 2 * shared;
      return this == EUCLIDEAN || differing == 0
          ? Math.sqrt(differing)
          : ScaledCosine.distance(shared, Math.sqrt(left), Math.sqrt(right));
    }
  }

  private final Distance distance;
  private final int count;
  private final double[][] columns; // By label, then by cluster.
  private double[] norms;
  private final double[] distances;
  private final double[] query;

  /** Prototypes at 0. */
  LabelPrototypes(Distance distance, int labelCount, int count) {
    this.distance = distance;
    this.count = count;
    distances = new double[Kernels.roundUp(count)];
    columns = new double[labelCount][distances.length];
    norms = new double[count];
    query = new double[labelCount];
  }

  /** Each value becomes {@code (value * mass + sign * y) / (mass + 1)}. */
  void move(int cluster, Labels y, double mass, int sign) {
    double square = 0;
    for (int label = 0; label < columns.length; label++) {
      double value =
          (columns[label][cluster] * mass + (double) (sign * bit(y, label))) / (mass + 1);
      columns[label][cluster] = value;
      square += value * value;
    }
    norms[cluster] = Math.sqrt(square);
  }

  private static int bit(Labels y, int label) {
    return (int) (y.present()[label >>> 6] >>> label) & 1;
  }

  /** The nearest cluster; of equals, the first. */
  int nearest(Labels y) {
    if (distance == Distance.EUCLIDEAN) {
      measureEuclidean(y);
    } else {
      measureCosine(y);
    }
    int best = 0;
    for (int cluster = 1; cluster < count; cluster++) {
      best = distances[cluster] < distances[best] ? cluster : best;
    }
    return best;
  }

  private void measureEuclidean(Labels y) {
    for (int label = 0; label < query.length; label++) {
      query[label] = bit(y, label);
    }
    Arrays.fill(distances, 0);
    DistanceKernels.active()
        .addSquares(columns, query, columns.length, distances, distances.length);
    for (int cluster = 0; cluster < count; cluster++) {
      distances[cluster] = Math.sqrt(distances[cluster]); // Rounding can turn a win into a tie.
    }
  }

  private void measureCosine(Labels y) {
    long[] present = y.present();
    Arrays.fill(distances, 0);
    for (int label = Bits.next(present, 0); label >= 0; label = Bits.next(present, label + 1)) {
      double[] column = columns[label];
      for (int cluster = 0; cluster < count; cluster++) {
        distances[cluster] += column[cluster];
      }
    }
    int size = Bits.count(present);
    double norm = Math.sqrt(size);
    for (int cluster = 0; cluster < count; cluster++) {
      double dot = distances[cluster];
      boolean equal = dot == size && norms[cluster] == norm && equals(cluster, y);
      distances[cluster] = equal ? 0 : ScaledCosine.distance(dot, norm, norms[cluster]);
    }
  }

  private boolean equals(int cluster, Labels y) {
    for (int label = 0; label < columns.length; label++) {
      if (columns[label][cluster] != bit(y, label)) {
        return false;
      }
    }
    return true;
  }

  void persist(Archive archive) {
    for (double[] column : columns) {
      for (int cluster = 0; cluster < count; cluster++) {
        column[cluster] = archive.real(column[cluster]);
      }
    }
    norms = archive.doubles(norms);
  }
}

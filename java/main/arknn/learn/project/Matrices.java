package arknn.learn.project;

import arknn.state.Archive;
import java.util.Arrays;

/**
 * Products of matrices held as arrays of rows. Unlike Commons Math's, they allow a matrix of no
 * rows, and their inner loop is one that the compiler vectorises.
 */
final class Matrices {
  private Matrices() {}

  /** {@code sum += Σ weights[i] rows[i]}, over the weights. */
  static void addCombination(double[] weights, double[][] rows, double[] sum) {
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] != 0) {
        addMultiple(weights[i], rows[i], sum);
      }
    }
  }

  static void addMultiple(double weight, double[] row, double[] sum) {
    for (int j = 0; j < sum.length; j++) {
      sum[j] += weight * row[j];
    }
  }

  /** {@code a b}, where {@code b} has rows of this width. */
  static double[][] product(double[][] a, double[][] b, int width) {
    double[][] product = new double[a.length][width];
    for (int i = 0; i < a.length; i++) {
      addCombination(a[i], b, product[i]);
    }
    return product;
  }

  static double[][] transpose(double[][] rows, int width) {
    double[][] columns = new double[width][rows.length];
    for (int j = 0; j < width; j++) {
      for (int i = 0; i < rows.length; i++) {
        columns[j][i] = rows[i][j];
      }
    }
    return columns;
  }

  /** The dot product of each row with {@code vector}. */
  static double[] apply(double[][] rows, double[] vector) {
    double[] dots = new double[rows.length];
    Arrays.setAll(dots, i -> dot(rows[i], vector));
    return dots;
  }

  static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      sum += a[j] * b[j];
    }
    return sum;
  }

  static double[][] persist(Archive archive, double[][] rows) {
    return archive.list(Arrays.asList(rows), Archive::doubles).toArray(new double[0][]);
  }
}

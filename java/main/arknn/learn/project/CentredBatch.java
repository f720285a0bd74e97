package arknn.learn.project;

import arknn.data.Features;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows less their mean, and their merger with the principal axes so far. The rows are held only on
 * the features that any of them has, so a batch of sparse rows stays small at any width.
 */
final class CentredBatch {
  private final int width;
  private final double[] mean;
  private final int[] used;
  private final double[][] centred;

  CentredBatch(List<Features> rows, int width) {
    this.width = width;
    mean = new double[width];
    int[] places = new int[width];
    for (Features x : rows) {
      for (int p = 0; p < x.size(); p++) {
        mean[x.index(p)] += x.value(p);
        places[x.index(p)] = 1;
      }
    }
    used = IntStream.range(0, width).filter(feature -> places[feature] == 1).toArray();
    double[] centredZero = new double[used.length];
    for (int place = 0; place < used.length; place++) {
      places[used[place]] = place;
      mean[used[place]] /= rows.size();
      centredZero[place] = -mean[used[place]];
    }
    centred = new double[rows.size()][];
    for (int i = 0; i < centred.length; i++) {
      Features x = rows.get(i);
      centred[i] = centredZero.clone();
      for (int p = 0; p < x.size(); p++) {
        centred[i][places[x.index(p)]] += x.value(p);
      }
    }
  }

  double[] mean() {
    return mean;
  }

  /**
   * The leading pairs of {@code MᵀM}, where M's rows are the old axes (each times the root of its
   * scatter), {@code drift}, and this batch.
   */
  Spectrum merge(Spectrum old, double[] drift, int most) {
    double[][] wide = new double[old.rank() + 1][width];
    for (int i = 0; i < old.rank(); i++) {
      Matrices.addMultiple(Math.sqrt(old.values()[i]), old.vectors()[i], wide[i]);
    }
    wide[old.rank()] = drift;
    // MᵀM and M Mᵀ have the same eigenvalues, so the smaller one is solved.
    return width <= wide.length + centred.length
        ? Spectrum.leading(scatter(wide), most)
        : toAxes(Spectrum.leading(gram(wide, old.values()), most), wide);
  }

  private double[][] scatter(double[][] wide) {
    double[][] rows = Arrays.copyOf(wide, wide.length + centred.length);
    for (int i = 0; i < centred.length; i++) {
      rows[wide.length + i] = widened(centred[i]);
    }
    return Matrices.product(Matrices.transpose(rows, width), rows, width);
  }

  /** The lower triangle of {@code M Mᵀ}. The old axes are orthogonal, which gives their block. */
  private double[][] gram(double[][] wide, double[] scatters) {
    int rank = scatters.length;
    double[][] gram = new double[wide.length + centred.length][];
    double[][] columns = new double[used.length][gram.length];
    for (int place = 0; place < used.length; place++) {
      for (int i = 0; i < gram.length; i++) {
        columns[place][i] = i <= rank ? wide[i][used[place]] : centred[i - wide.length][place];
      }
    }
    for (int i = 0; i < rank; i++) {
      gram[i] = new double[i + 1];
      gram[i][i] = scatters[i];
    }
    gram[rank] = Matrices.apply(wide, wide[rank]);
    for (int i = wide.length; i < gram.length; i++) {
      gram[i] = new double[i + 1];
      Matrices.addCombination(centred[i - wide.length], columns, gram[i]);
    }
    return gram;
  }

  /** Turns each eigenvector v of {@code M Mᵀ} into that of {@code MᵀM}: {@code vᵀM / sqrt(e)}. */
  private Spectrum toAxes(Spectrum small, double[][] wide) {
    double[][] axes = new double[small.rank()][];
    for (int i = 0; i < axes.length; i++) {
      double[] weights = new double[small.vectors()[i].length];
      Matrices.addMultiple(1 / Math.sqrt(small.values()[i]), small.vectors()[i], weights);
      double[] ofBatch = new double[used.length];
      Matrices.addCombination(
          Arrays.copyOfRange(weights, wide.length, weights.length), centred, ofBatch);
      axes[i] = widened(ofBatch);
      Matrices.addCombination(Arrays.copyOf(weights, wide.length), wide, axes[i]);
    }
    return new Spectrum(small.values(), axes);
  }

  private double[] widened(double[] narrow) {
    double[] row = new double[width];
    for (int place = 0; place < used.length; place++) {
      row[used[place]] = narrow[place];
    }
    return row;
  }
}

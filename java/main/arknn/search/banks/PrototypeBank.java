package arknn.search.banks;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.search.banks.CosineMetric.Rescaling;
import arknn.state.Archive;
import java.util.Arrays;

/** A dense, running mean of rows for each cluster. */
public final class PrototypeBank extends Bank {
  /** A query with at least one feature in this many is quicker on columns than on the rows. */
  private static final int DENSE_FROM = 4;

  private final double[][] values;
  private final double[] pull; // The row that a prototype moves by; all 0 between moves.
  private DenseColumns columns;
  private final long[] inColumns;

  /** Prototypes at 0. */
  public PrototypeBank(QueryMetric metric, int count) {
    super(metric, count);
    values = new double[count][metric.featureCount()];
    pull = new double[metric.featureCount()];
    inColumns = new long[Bits.words(count)];
    for (int cluster = 0; cluster < count; cluster++) {
      changed(cluster);
    }
  }

  /** Each value becomes {@code (value * mass + sign * x) / (mass + 1)}. */
  public void move(int cluster, Features x, double mass, int sign) {
    for (int p = 0; p < x.size(); p++) {
      pull[x.index(p)] = sign * x.value(p);
    }
    blend(values[cluster], mass, pull);
    for (int p = 0; p < x.size(); p++) {
      pull[x.index(p)] = 0;
    }
    changed(cluster);
    Bits.set(inColumns, cluster, false);
  }

  /** Makes a prototype the mean of some rows. */
  public void setToMean(int cluster, RowBank rows) {
    Arrays.fill(values[cluster], 0);
    for (int position = 0; position < rows.size(); position++) {
      move(cluster, rows.at(position).features(), position, 1);
    }
  }

  private static void blend(double[] values, double mass, double[] pull) {
    double total = mass + 1;
    for (int i = 0; i < values.length; i++) {
      values[i] = (values[i] * mass + pull[i]) / total;
    }
  }

  public void rescale(Rescaling change) {
    for (int cluster = 0; cluster < values.length; cluster++) {
      correct(cluster, values[cluster][change.feature()], change);
    }
  }

  @Override
  double refresh(int cluster) {
    return metric.square(values[cluster]);
  }

  @Override
  void addDots(float[] dots) {
    if ((long) metric.activeCount() * DENSE_FROM < pull.length) {
      for (int cluster = 0; cluster < values.length; cluster++) {
        dots[cluster] +=
            dot(values[cluster], metric.weights(), metric.active(), metric.activeCount());
      }
      return;
    }
    if (columns == null) {
      columns = new DenseColumns(pull.length, limit());
    }
    for (int cluster = 0; cluster < values.length; cluster++) {
      if (!Bits.get(inColumns, cluster)) {
        columns.put(cluster, values[cluster]);
        Bits.set(inColumns, cluster, true);
      }
    }
    columns.addDots(metric.weights(), dots, limit());
  }

  private static float dot(double[] y, float[] weights, int[] features, int count) {
    double dot = 0;
    for (int i = 0; i < count; i++) {
      dot += weights[features[i]] * y[features[i]];
    }
    return (float) dot;
  }

  @Override
  double distanceTo(int cluster, float dot) {
    return metric.distanceTo(Features.of(values[cluster]));
  }

  public void persist(Archive archive) {
    for (int cluster = 0; cluster < values.length; cluster++) {
      values[cluster] = archive.doubles(values[cluster]);
    }
  }
}

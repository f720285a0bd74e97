package arknn.search.ranked;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Drifting streams of the kinds that take different paths through a {@link DistanceWindow}. */
public enum EuclideanData {
  DENSE(9, 4),
  BINARY(24, 3),
  BINARY_THEN_REAL(16, 3),
  SMALL_COUNTS(6, 70),
  SPARSE_AND_SIGNED(150, 5),
  NEAR_TIES(4, 2),
  EXTREME(5, 1);

  private static final double[] EXTREMES = {1e9, -1e160, 1.7e308, -1.7e308, Double.MIN_VALUE};

  private final int width;
  private final int labelCount;

  EuclideanData(int width, int labelCount) {
    this.width = width;
    this.labelCount = labelCount;
  }

  public Shape shape() {
    return new Shape(width, labelCount);
  }

  public List<Row> rows(int count) {
    Random random = new Random(count);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      double[] x = new double[width];
      for (int feature = 0; feature < width; feature++) {
        x[feature] = value(random, feature, i / (double) count);
      }
      Labels.Builder y = new Labels.Builder(labelCount);
      for (int label = 0; label < labelCount; label++) {
        boolean present = (x[label % width] > 0.3) ^ (i / 120 % 2 == 1);
        y.set(label, present ^ (random.nextInt(3 * labelCount + 3) == 0) ? 1 : 0);
      }
      rows.add(new Row(Features.of(x), y.build()));
    }
    return rows;
  }

  private double value(Random random, int feature, double time) {
    return switch (this) {
      case DENSE -> random.nextGaussian() * (1 + feature * time);
      case BINARY -> random.nextInt(2 + feature * feature / 8) == 0 ? 1 : 0;
      case BINARY_THEN_REAL ->
          random.nextInt(4) > 0 ? 0 : time > 0.5 && random.nextInt(9) == 0 ? 0.5 + feature % 2 : 1;
      case SMALL_COUNTS -> random.nextInt(3 + (int) (4 * time));
      case SPARSE_AND_SIGNED -> {
        // Common features grow rare and rare ones common.
        int rarity = time < 0.5 ? feature : width - 1 - feature;
        yield random.nextInt(1 + rarity * rarity / 20) == 0 ? random.nextGaussian() + 1 : 0;
      }
      case NEAR_TIES -> random.nextInt(2) + random.nextInt(3) * Math.scalb(1.0, -12 - 12 * feature);
      case EXTREME ->
          random.nextInt(250) == 0
              ? EXTREMES[random.nextInt(EXTREMES.length)]
              : random.nextDouble();
    };
  }
}

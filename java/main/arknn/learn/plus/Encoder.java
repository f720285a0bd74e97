package arknn.learn.plus;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Shape;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns a row's features into a vector of unit length. Square roots tame the long tails of columns
 * that are never negative. A column that many rows have becomes a z-score; a rare one keeps its
 * zeros, and counts more the rarer it is.
 */
final class Encoder {
  private static final float COMMON_FROM = 0.3f;
  private static final float FURTHEST_Z = 2.5f;
  private static final float LARGEST_RARE = 3;
  private static final float RARITY_POWER = 1.3f;
  private static final float SQUARE_GAIN = 0.4f;
  private static final double ROUNDING = 1e-13; // A variance below this share of mean² is noise.
  private static final double LARGEST_VALUE = 1e100; // Sums of squares cannot overflow.

  /** A last column holds this, so that cosines tell apart rows that differ only in length. */
  private static final float CONSTANT = 2;

  private final Categories categories;
  private final int width;
  private long[] signed;
  private double[] gains;
  private float[] rarities; // For a common column, minus its place in `common`.
  private int[] common;
  private double[] means;
  private float[] zeros; // The z-scores of the value 0.
  private int[] graded; // The places of the common columns that are more than on or off.

  Encoder(Shape shape) {
    categories = new Categories(shape);
    width = categories.width() + 1;
    measure(List.of());
  }

  int width() {
    return width;
  }

  /** Sets the scales, which then stand until the next call. */
  void measure(List<Features> rawRows) {
    List<Features> rows = rawRows.stream().map(categories::code).toList();
    signed = signedColumns(rows);
    Moments[] moments = new Moments[width];
    int[] unknown = new int[width];
    for (Features x : rows) {
      for (int p = 0; p < x.size(); p++) {
        int column = x.index(p);
        if (moments[column] == null) {
          moments[column] = new Moments();
        }
        moments[column].add(tamed(x, p));
      }
      for (int column : x.missing()) {
        unknown[column]++;
      }
    }
    gains = new double[width];
    rarities = new float[width];
    Arrays.fill(rarities, rarity(0, rows.size()));
    IntStream.Builder found = IntStream.builder();
    for (int c = 0; c < width; c++) {
      int known = rows.size() - unknown[c];
      if (moments[c] != null && moments[c].count > COMMON_FROM * known + 1) {
        found.add(c);
      } else if (moments[c] != null) {
        gains[c] = 1 / Math.sqrt(moments[c].squares / moments[c].count + Double.MIN_NORMAL);
        rarities[c] = rarity(moments[c].count, known);
      }
    }
    common = found.build().toArray();
    means = new double[common.length];
    zeros = new float[common.length];
    for (int place = 0; place < common.length; place++) {
      int c = common[place];
      standardise(place, moments[c], rows.size() - unknown[c]);
    }
    graded = IntStream.range(0, common.length).filter(at -> moments[common[at]].varies()).toArray();
  }

  private long[] signedColumns(List<Features> rows) {
    long[] found = new long[Bits.words(width)];
    for (Features x : rows) {
      for (int p = 0; !x.isBinary() && p < x.size(); p++) {
        if (x.value(p) < 0) {
          Bits.set(found, x.index(p), true);
        }
      }
    }
    return found;
  }

  private void standardise(int place, Moments moments, int rows) {
    double mean = moments.sum / rows;
    double variance = moments.squares / rows - mean * mean;
    // In a column that has been constant, any other value is as far out as can be.
    double gain = 1 / Math.sqrt(Math.max(variance, ROUNDING * mean * mean + Double.MIN_NORMAL));
    gains[common[place]] = gain;
    rarities[common[place]] = -place;
    means[place] = mean;
    zeros[place] = bounded(-mean * gain, FURTHEST_Z);
  }

  private static float rarity(int count, int rows) {
    return Curves.exp(RARITY_POWER * Curves.log(Curves.log((rows + 2f) / (count + 1f))));
  }

  private double tamed(Features x, int position) {
    if (x.isBinary()) {
      return 1;
    }
    double size = Math.abs(x.value(position));
    size = size < LARGEST_VALUE ? size : LARGEST_VALUE;
    return Math.copySign(
        Bits.get(signed, x.index(position)) ? size : Math.sqrt(size), x.value(position));
  }

  private static float bounded(double value, float bound) {
    return Math.abs(value) < bound ? (float) value : (float) Math.copySign(bound, value);
  }

  void encode(Features raw, Point out) {
    Features x = categories.code(raw);
    out.reset(common.length + x.size() + 1 + graded.length);
    int[] columns = out.columns;
    float[] values = out.values;
    int size = common.length;
    System.arraycopy(common, 0, columns, 0, size);
    System.arraycopy(zeros, 0, values, 0, size);
    for (int p = 0; p < x.size(); p++) {
      int column = x.index(p);
      double value = tamed(x, p);
      float rarity = rarities[column];
      if (rarity > 0) {
        // A column that was not seen has no scale, so only its sign counts.
        double scaled = gains[column] > 0 ? value * gains[column] : Math.signum(value);
        columns[size] = column;
        values[size++] = rarity * bounded(scaled, LARGEST_RARE);
      } else {
        int place = (int) -rarity;
        values[place] = bounded((value - means[place]) * gains[column], FURTHEST_Z);
      }
    }
    for (int column : x.missing()) {
      if (rarities[column] <= 0) {
        values[(int) -rarities[column]] = 0;
      }
    }
    columns[size] = width - 1;
    values[size++] = CONSTANT;
    float square = 0;
    for (int p = 0; p < size; p++) {
      square += values[p] * values[p];
    }
    float gain = 1 / Curves.sqrt(square);
    for (int p = 0; p < size; p++) {
      values[p] *= gain;
    }
    out.size = size;
  }

  /**
   * Appends the squares of an encoded row's z-scores, in columns from {@link #width} on. With them
   * a linear model can learn that a label needs a value in the middle of its range.
   */
  void appendSquares(Point x) {
    float gain = x.values[x.size - 1] / CONSTANT;
    float toZ = 1 / gain;
    for (int place : graded) {
      float z = x.values[place] * toZ;
      x.columns[x.size] = width + common[place];
      x.values[x.size++] = SQUARE_GAIN * gain * (z * z - 1);
    }
  }

  void persist(Archive archive) {
    gains = archive.doubles(gains);
    rarities = archive.floats(rarities);
    common = archive.ints(common);
    means = archive.doubles(means);
    zeros = archive.floats(zeros);
    signed = archive.longs(signed);
    graded = archive.ints(graded);
  }

  /** Sums over a column's non-zero values. */
  private static final class Moments {
    int count;
    double sum;
    double squares;

    void add(double value) {
      count++;
      sum += value;
      squares += value * value;
    }

    boolean varies() {
      return squares * count > (1 + ROUNDING) * sum * sum;
    }
  }
}

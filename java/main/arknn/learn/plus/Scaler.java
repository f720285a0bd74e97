package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Shape;
import arknn.search.linked.Point;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns a row's features into a {@link Point}. Each number, word and category that has been trained
 * on is a <em>column</em>; others are ignored. A column that many rows have gets a <em>place</em>
 * in the dense part, as a z-score. A rare one keeps its zeros, and counts more the rarer it is.
 */
final class Scaler {
  /** The first place holds this, so that cosines tell apart rows that differ only in length. */
  static final float CONSTANT = 2;

  /** The place of a column that is in the sparse part. */
  static final int SPARSE = 0;

  private static final float COMMON_FROM = 0.3f;
  private static final float COMMON_WORD_FROM = 2f;
  private static final float LARGEST_RARE = 3;
  private static final float RARITY_POWER = 1.3f;
  private static final int ROWS_PER_SPREAD = 256;
  private static final float STRAY_FROM = 0.8f;
  private static final int MOST_STRAYS = 48;

  private final Shape shape;
  private Numbering columns = new Numbering();
  private float newRarity = 1;

  // By column.
  private int[] places = {};
  private float[] rarities = {};
  private double[] gains = {}; // For a sparse column; 0 if it has no scale yet.
  private float[] ones = {}; // What a 1 becomes in a sparse column, in one read; 0 in others.
  private int[] strays = {}; // How many more of its latest values were off the scale than on it.

  // By place.
  private int[] common = {Numbering.ABSENT};
  private Spread[] spreads = {null};
  private float[] zeros = {CONSTANT};

  private boolean metUnknown;

  Scaler(Shape shape) {
    this.shape = shape;
  }

  int columnCount() {
    return columns.size();
  }

  /** For each place, its column; the constant has none. The caller must not change the array. */
  int[] common() {
    return common;
  }

  int place(int column) {
    return places[column];
  }

  boolean isGraded(int place) {
    return place > 0 && spreads[place].graded();
  }

  int feature(int column) {
    return (int) columns.key(column);
  }

  /** Which of a nominal feature's categories a column stands for; 1 for other features. */
  long category(int column) {
    return (columns.key(column) >> 32) + 1;
  }

  boolean isWord(int column) {
    return shape.kind(feature(column)) == Shape.Kind.WORD;
  }

  boolean hasOnlyWords() {
    return IntStream.range(0, columnCount()).allMatch(this::isWord);
  }

  /** How much a word counts. */
  float rarityOf(int feature) {
    int column = columns.find(feature);
    return column == Numbering.ABSENT ? newRarity : rarities[column];
  }

  /** Categories have no order, so each has a column, but for the first, which is all zeros. */
  private long key(Features x, int position) {
    int feature = x.index(position);
    return x.isBinary() || !shape.isNominal(feature)
        ? feature
        : ((long) x.value(position) - 1) << 32 | feature;
  }

  private double value(Features x, int position) {
    return x.isBinary() || shape.isNominal(x.index(position)) ? 1 : x.value(position);
  }

  void encode(Features x, Point out) {
    out.reset(zeros.length, x.size());
    System.arraycopy(zeros, 0, out.dense, 0, zeros.length);
    metUnknown = false;
    for (int p = 0; p < x.size(); p++) {
      int column = columns.find(key(x, p));
      if (column == Numbering.ABSENT) {
        metUnknown = true;
      } else if (x.isBinary() && ones[column] != 0) {
        out.columns[out.size] = column;
        out.values[out.size++] = ones[column];
      } else if (places[column] != SPARSE) {
        out.dense[places[column]] = spreads[places[column]].score(value(x, p));
      } else {
        out.columns[out.size] = column;
        out.values[out.size++] = rarities[column] * scaled(column, value(x, p));
      }
    }
    for (int feature : x.missing()) {
      int column = columns.find(feature);
      if (column != Numbering.ABSENT && places[column] != SPARSE) {
        out.dense[places[column]] = 0;
      }
    }
  }

  private float scaled(int column, double value) {
    if (gains[column] == 0) {
      return value > 0 ? 1 : -1;
    }
    double size = Math.sqrt(Math.abs(value) * gains[column]);
    return (float) Math.copySign(size < LARGEST_RARE ? size : LARGEST_RARE, value);
  }

  /** Gives columns to the new features of the row last encoded, and completes its point. */
  void admit(Features x, Point point) {
    if (metUnknown) {
      for (int p = 0; p < x.size(); p++) {
        admit(key(x, p));
      }
      encode(x, point);
    }
  }

  int admit(long key) {
    int count = columns.size();
    int column = columns.add(key);
    if (column == count) {
      if (column == places.length) {
        resize(column + column / 2 + 16);
      }
      rarities[column] = newRarity;
      ones[column] = newRarity;
    }
    return column;
  }

  private void resize(int length) {
    places = Arrays.copyOf(places, length);
    rarities = Arrays.copyOf(rarities, length);
    gains = Arrays.copyOf(gains, length);
    ones = Arrays.copyOf(ones, length);
    strays = Arrays.copyOf(strays, length);
  }

  /** Notes a trained row, and returns whether some column has left its scale for good. */
  boolean watch(Features x, Point point) {
    int most = 0;
    for (int place = 1; place < common.length; place++) {
      int column = common[place];
      boolean stray = Math.abs(point.dense[place]) > Spread.KNEE + STRAY_FROM;
      strays[column] = Math.max(0, strays[column] + (stray ? 1 : -1));
      most = Math.max(most, strays[column]);
    }
    for (int p = 0; !x.isBinary() && p < point.size; p++) {
      int column = point.columns[p];
      if (gains[column] == 0 && shape.kind(feature(column)) == Shape.Kind.NUMBER) {
        most = Math.max(most, x.get(feature(column)) == 1 ? 0 : ++strays[column]);
      }
    }
    return most >= MOST_STRAYS;
  }

  /** Sets the scales from a sample of trained rows. They stand until the next call. */
  void measure(List<Features> rows) {
    int count = columns.size();
    int[] having = new int[count];
    int[] lacking = new int[count];
    long[] magnitudes = new long[count];
    for (Features x : rows) {
      for (int p = 0; p < x.size(); p++) {
        int column = columns.find(key(x, p));
        having[column]++;
        // A double's bits are nearly its logarithm, so this leads to a geometric mean.
        magnitudes[column] += Double.doubleToRawLongBits(Math.abs(value(x, p))) >>> 20;
      }
      for (int feature : x.missing()) {
        int column = columns.find(feature);
        if (column != Numbering.ABSENT) {
          lacking[column]++;
        }
      }
    }
    newRarity = rarity(0, rows.size());
    IntStream.Builder found = IntStream.builder().add(Numbering.ABSENT);
    for (int column = 0, place = 1; column < count; column++) {
      int known = rows.size() - lacking[column];
      boolean isCommon =
          having[column] > (isWord(column) ? COMMON_WORD_FROM : COMMON_FROM) * known + 1;
      places[column] = isCommon ? place++ : SPARSE;
      if (isCommon) {
        found.add(column);
      }
      rarities[column] = having[column] == 0 ? newRarity : rarity(having[column], known);
      long bits = having[column] == 0 ? 0 : (magnitudes[column] / having[column]) << 20;
      gains[column] = bits == 0 ? 0 : 1 / Math.max(1e-300, Double.longBitsToDouble(bits));
    }
    Arrays.fill(strays, 0);
    common = found.build().toArray();
    measureSpreads(rows);
  }

  private static float rarity(int having, int rows) {
    return Curves.exp(RARITY_POWER * Curves.log(Curves.log((rows + 2f) / (having + 1f))));
  }

  private void measureSpreads(List<Features> rows) {
    int sampled = Math.min(rows.size(), ROWS_PER_SPREAD);
    double[][] table = new double[common.length][sampled];
    for (int i = 0; common.length > 1 && i < sampled; i++) {
      Features x = rows.get(i * rows.size() / sampled);
      for (int p = 0; p < x.size(); p++) {
        table[places[columns.find(key(x, p))]][i] = value(x, p);
      }
      for (int feature : x.missing()) {
        int column = columns.find(feature);
        table[column == Numbering.ABSENT ? SPARSE : places[column]][i] = Double.NaN;
      }
    }
    spreads = new Spread[common.length];
    for (int place = 1; place < common.length; place++) {
      double[] values = table[place];
      int known = 0;
      for (int i = 0; i < sampled; i++) {
        values[known] = values[i];
        known += Double.isNaN(values[i]) ? 0 : 1;
      }
      // A column that the smaller sample missed has only zeros to go by.
      spreads[place] = known == 0 ? Spread.of(new double[1], 1) : Spread.of(values, known);
    }
    scoreZerosAndOnes();
  }

  private void scoreZerosAndOnes() {
    ones = new float[places.length];
    for (int column = 0; column < columns.size(); column++) {
      ones[column] = places[column] == SPARSE ? rarities[column] * scaled(column, 1) : 0;
    }
    zeros = new float[Point.denseLength(common.length)];
    zeros[0] = CONSTANT;
    for (int place = 1; place < common.length; place++) {
      zeros[place] = spreads[place].score(0);
    }
  }

  /**
   * Drops the columns that none of these rows has, and returns the others' old numbers in their new
   * order. A {@link #measure} must follow.
   */
  int[] keepOnly(List<Features> rows) {
    Numbering old = columns;
    columns = new Numbering();
    for (Features x : rows) {
      for (int p = 0; p < x.size(); p++) {
        columns.add(key(x, p));
      }
    }
    resize(columns.size());
    return IntStream.range(0, columns.size()).map(c -> old.find(columns.key(c))).toArray();
  }

  void persist(Archive archive) {
    columns.persist(archive);
    newRarity = (float) archive.real(newRarity);
    places = archive.ints(places);
    rarities = archive.floats(rarities);
    gains = archive.doubles(gains);
    strays = archive.ints(strays);
    common = archive.ints(common);
    spreads = Arrays.copyOf(spreads, common.length);
    for (int place = 1; place < common.length; place++) {
      spreads[place] = Spread.persist(archive, spreads[place]);
    }
    scoreZerosAndOnes();
  }
}

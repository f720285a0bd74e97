package arknn.search.sliding;

import arknn.data.Features;
import arknn.search.FeatureIndex;
import arknn.search.Shortlist;
import arknn.simd.Kernels;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;

/**
 * Narrows a window to the rows that can be nearest, in floats and on non-zero values only: with
 * scaled rows u and v, {@code |u - v|²} is least where the score {@code 2 u·v - |v|²} is greatest.
 *
 * <p>The index holds {@code (value - origin) * perUnit}, which need not change when a range moves.
 * A feature that every row has may get an origin, so that one far from 0, such as a time stamp,
 * does not drown the others in rounding.
 */
final class EuclideanFilter {
  /** How far from its origin a scaled value may lie. */
  private static final double MOST_REACH = 2;

  private static final double MOST_FACTOR = 0x1p16;
  private static final float LEAST_STORED = 0x1p-60f; // The index takes no 0.
  private static final double GREATEST_QUERY_SQUARE = 1e40; // Past it, floats could overflow.

  private double[] origins = {};
  private double[] perUnits = {};
  private double[] factors = {}; // From the index's value to the scaled one.
  private final Shortlist shortlist = new Shortlist();
  private FeatureIndex index;
  private double[] squares;
  private float[] scores;
  private int mostValues;
  private double querySquare;

  /** Makes room for this many features in all. */
  void grow(int featureCount) {
    int before = origins.length;
    origins = Arrays.copyOf(origins, featureCount);
    perUnits = Arrays.copyOf(perUnits, featureCount);
    factors = Arrays.copyOf(factors, featureCount);
    Arrays.fill(perUnits, before, featureCount, 1);
    if (index != null) {
      index.grow(featureCount);
    }
  }

  /** Makes room for as many rows as the array, and enters those that it holds. */
  void rebuild(Features[] rows) {
    index = new FeatureIndex(origins.length, rows.length);
    squares = new double[rows.length];
    scores = new float[rows.length];
    for (int slot = 0; slot < rows.length; slot++) {
      if (rows[slot] != null) {
        add(rows[slot], slot);
        measure(rows[slot], slot);
      }
    }
  }

  /** The rows' values; for each feature, they are in the order of the true ones or tie. */
  FeatureIndex index() {
    return index;
  }

  private float stored(int feature, double value) {
    float stored = (float) ((value - origins[feature]) * perUnits[feature]);
    return Math.abs(stored) < LEAST_STORED ? LEAST_STORED : stored;
  }

  /** Enters a row. Any calls of {@link #rescale} that it causes follow, then {@link #measure}. */
  void add(Features y, int slot) {
    for (int p = 0; p < y.size(); p++) {
      index.add(y.index(p), slot, stored(y.index(p), y.value(p)));
    }
    mostValues = Math.max(mostValues, y.size());
  }

  void measure(Features y, int slot) {
    double square = 0;
    for (int p = 0; p < y.size(); p++) {
      double factor = factors[y.index(p)];
      double scaled = factor == 0 ? 0 : factor * stored(y.index(p), y.value(p));
      square += scaled * scaled;
    }
    squares[slot] = square;
  }

  void remove(Features y, int slot) {
    for (int p = 0; p < y.size(); p++) {
      index.remove(y.index(p), slot);
    }
    squares[slot] = 0;
  }

  /** Whether the feature's indexed values serve for this range; if not, call {@link #reindex}. */
  boolean suits(int feature, double low, double high, double scale, boolean inEveryRow) {
    double origin = origins[feature];
    double factor = scale / perUnits[feature];
    return (origin == 0 || inEveryRow)
        && (scale == 0
            || (Math.max(high - origin, origin - low) * scale <= MOST_REACH
                && factor < MOST_FACTOR
                && factor > 1 / MOST_FACTOR));
  }

  /** Indexes a feature afresh from its true value in each slot, and leaves it at scale 0. */
  void reindex(int feature, double origin, double scale, IntToDoubleFunction values) {
    rescale(feature, 0);
    origins[feature] = origin;
    perUnits[feature] = scale > 0 ? scale : 1;
    int[] slots = new int[index.count(feature)];
    int[] found = {0};
    index.forEach(feature, (slot, value) -> slots[found[0]++] = slot);
    for (int slot : slots) {
      index.remove(feature, slot);
      index.add(feature, slot, stored(feature, values.applyAsDouble(slot)));
    }
  }

  void rescale(int feature, double scale) {
    double factor = scale / perUnits[feature];
    double change = factor * factor - factors[feature] * factors[feature];
    factors[feature] = factor;
    if (change == 0) {
      return;
    }
    float[] column = index.column(feature);
    if (column != null) {
      Kernels.active().addQuadratic(column, 0, change, squares, squares.length);
    } else {
      index.forEach(feature, (slot, value) -> squares[slot] += change * value * value);
    }
  }

  /**
   * The slots below {@code size} that can be among the k nearest to {@code x}, ties included.
   *
   * @param anyRow one of the stored rows, which thus has every feature that has an origin
   * @param holes the slots below {@code size} that hold no row
   */
  Shortlist select(Features x, Features anyRow, int size, BitSet holes, int k) {
    int limit = Kernels.roundUp(size);
    double greatestSquare = 0;
    for (int slot = 0; slot < size; slot++) {
      scores[slot] = (float) -squares[slot];
      if (squares[slot] > greatestSquare) {
        greatestSquare = squares[slot];
      }
    }
    querySquare = 0;
    int terms = addProducts(x, anyRow) + 8;
    index.flush(scores, limit);
    double error = 0;
    if (querySquare < GREATEST_QUERY_SQUARE) {
      // The floats' sum; the exact formula's own rounding; and what corrections cost the squares.
      error += terms * 0x1p-23 * (greatestSquare + Math.sqrt(querySquare * greatestSquare));
      error += (terms + mostValues) * 0x1p-40 * (1 + querySquare);
      error += 0x1p-46 * size * mostValues * mostValues;
    } else {
      Arrays.fill(scores, 0, size, 0);
    }
    Arrays.fill(scores, size, limit, Shortlist.ABSENT);
    for (int slot = holes.nextSetBit(0); slot >= 0; slot = holes.nextSetBit(slot + 1)) {
      scores[slot] = Shortlist.ABSENT;
    }
    shortlist.select(scores, limit, k, error);
    return shortlist;
  }

  /** Returns the number of features that took part. */
  private int addProducts(Features x, Features anyRow) {
    int terms = x.size();
    for (int p = 0; p < x.size(); p++) {
      addProduct(x.index(p), x.value(p));
    }
    for (int p = 0; p < anyRow.size(); p++) {
      int feature = anyRow.index(p);
      if (origins[feature] != 0 && x.get(feature) == 0) {
        addProduct(feature, 0);
        terms++;
      }
    }
    return terms;
  }

  private void addProduct(int feature, double value) {
    double factor = factors[feature];
    if (factor != 0) {
      double scaled = (value - origins[feature]) * perUnits[feature] * factor;
      querySquare += scaled * scaled;
      index.accumulate(feature, (float) (2 * scaled * factor), scores);
    }
  }

  /** A slot's squared distance in the last selection; exact if all rows so far were binary. */
  double estimate(int slot) {
    return querySquare - scores[slot];
  }
}

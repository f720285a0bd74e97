package arknn.data;

import arknn.state.Archive;
import java.util.Arrays;

/**
 * A row's features, immutable: the finite non-zero values in ascending order of index.
 *
 * <p>Dense and sparse input both end in this one form, so no learner can tell them apart. Missing
 * and infinite values read as 0; {@link #missing} lists them for those who care.
 */
public final class Features {
  private static final int[] NONE = {};
  private static volatile int[] counting = {};
  private static volatile double[] ones = {};

  private final int size;
  private final int[] indices; // Null stands for 0, 1, 2, ...
  private final double[] values; // Null stands for all ones.
  private final int[] missing;

  private Features(int size, int[] indices, double[] values, int[] missing) {
    this.size = size;
    this.indices = indices;
    this.values = values;
    this.missing = missing;
  }

  public static Features of(double... dense) {
    Builder builder = new Builder();
    for (int i = 0; i < dense.length; i++) {
      builder.add(i, dense[i]);
    }
    return builder.build();
  }

  /** A copy of the first {@code size} pairs, which are as {@link Builder#add} takes them. */
  public static Features of(int[] indices, double[] values, int size) {
    boolean binary = true;
    for (int p = 0; p < size; p++) {
      if (values[p] == 0 || !Double.isFinite(values[p])) {
        Builder builder = new Builder(size);
        for (int q = 0; q < size; q++) {
          builder.add(indices[q], values[q]);
        }
        return builder.build();
      }
      binary &= values[p] == 1;
    }
    return copyOf(size, indices, binary ? null : values, NONE);
  }

  private static Features copyOf(int size, int[] indices, double[] values, int[] missing) {
    boolean gapless = size == 0 || indices[size - 1] == size - 1;
    return new Features(
        size,
        gapless ? null : Arrays.copyOf(indices, size),
        values == null ? null : Arrays.copyOf(values, size),
        missing);
  }

  /** The number of non-zero values. */
  public int size() {
    return size;
  }

  public int index(int position) {
    return indices == null ? position : indices[position];
  }

  public double value(int position) {
    return values == null ? 1 : values[position];
  }

  /**
   * {@link #index} for every position, in an array that may be longer and must not be changed.
   * Until the JIT compiler has optimised a loop, arrays make it several times quicker.
   */
  public int[] indices() {
    if (indices != null) {
      return indices;
    }
    int[] shared = counting;
    if (shared.length < size) {
      shared = new int[size];
      for (int p = 0; p < size; p++) {
        shared[p] = p;
      }
      counting = shared;
    }
    return shared;
  }

  /** The same for {@link #value}. */
  public double[] values() {
    if (values != null) {
      return values;
    }
    double[] shared = ones;
    if (shared.length < size) {
      shared = new double[size];
      Arrays.fill(shared, 1);
      ones = shared;
    }
    return shared;
  }

  /** A feature's value, by a search. */
  public double get(int feature) {
    int high = Math.min(feature, size - 1);
    // A dense row has the feature at or just before its own index.
    int low = high < 0 ? 0 : Math.max(0, high - Math.max(0, index(high) - feature));
    while (low <= high) {
      int middle = (low + high) >>> 1;
      if (index(middle) == feature) {
        return value(middle);
      } else if (index(middle) < feature) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return 0;
  }

  /** Whether every non-zero value is 1. */
  public boolean isBinary() {
    return values == null;
  }

  /** The indices of the missing values, ascending. The caller must not change the array. */
  public int[] missing() {
    return missing;
  }

  /** All values, with 0 for the missing ones. */
  public double[] toDense(int width) {
    return scatter(new double[width]);
  }

  /** All values, in the row's own array if it is as long as {@code scratch}, or else in that. */
  public double[] dense(double[] scratch) {
    if (size == scratch.length && values != null) {
      return values;
    }
    Arrays.fill(scratch, 0);
    return scatter(scratch);
  }

  private double[] scatter(double[] zeros) {
    int[] features = indices();
    double[] numbers = values();
    for (int p = 0; p < size; p++) {
      zeros[features[p]] = numbers[p];
    }
    return zeros;
  }

  /** Saves {@code x}, or ignores it and loads; see {@link Archive}. */
  public static Features persist(Archive archive, Features x) {
    boolean loading = archive.isLoading();
    int size = archive.integer(loading ? 0 : x.size);
    int[] indices = archive.ints(loading ? null : x.indices);
    double[] values = archive.doubles(loading ? null : x.values);
    int[] missing = archive.ints(loading ? null : x.missing);
    return loading ? new Features(size, indices, values, missing.length == 0 ? NONE : missing) : x;
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Features that
            && size == that.size
            && Arrays.equals(indices, that.indices)
            && Arrays.equals(values, that.values)
            && Arrays.equals(missing, that.missing));
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(indices) + Arrays.hashCode(values) + size;
  }

  /** Collects one row after another; {@link #build} leaves it ready for the next. */
  public static final class Builder {
    private int[] indices;
    private double[] values;
    private int size;
    private boolean binary = true;
    private int[] missing = NONE;
    private int missingCount;

    public Builder() {
      this(16);
    }

    /** Has room for {@code expected} non-zero values, up to a point; it grows as needed. */
    public Builder(int expected) {
      indices = new int[Math.max(1, Math.min(expected, 128))];
      values = new double[indices.length];
    }

    /** Indices must ascend. Zeros may be added or left out; NaN means missing. */
    public void add(int index, double value) {
      if (value == 0) {
        return;
      }
      if (!Double.isFinite(value)) {
        addMissing(index);
        return;
      }
      if (size == indices.length) {
        indices = Arrays.copyOf(indices, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
      }
      indices[size] = index;
      values[size++] = value;
      binary &= value == 1;
    }

    private void addMissing(int index) {
      if (missingCount == missing.length) {
        missing = Arrays.copyOf(missing, 2 * missingCount + 4);
      }
      missing[missingCount++] = index;
    }

    public Features build() {
      int[] gaps = missingCount == 0 ? NONE : Arrays.copyOf(missing, missingCount);
      Features built = copyOf(size, indices, binary ? null : values, gaps);
      size = 0;
      missingCount = 0;
      binary = true;
      return built;
    }
  }
}

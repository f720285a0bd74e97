package arknn.io.plan;

import arknn.data.Features;
import arknn.io.columns.SparseEntries;
import java.util.Arrays;

/** Collects a row's features in any order. Words come many times over, and count once. */
final class FeatureBuffer {
  private final SparseEntries numbers = new SparseEntries();
  private final Features.Builder merged = new Features.Builder();
  private int[] ones = new int[16];
  private int oneCount;

  void clear() {
    numbers.clear();
    oneCount = 0;
  }

  /** NaN is missing. A feature that is {@link Field#NONE} is dropped, here and in {@link #set}. */
  void add(int feature, double value) {
    if (value != 0 && feature != Field.NONE) {
      numbers.add(feature, value);
    }
  }

  /** Begins the row with the first {@code count} pairs, which ascend. */
  void addAll(int[] features, double[] values, int count) {
    numbers.setAll(features, values, count);
  }

  /** Gives a word or a category the value 1. */
  void set(int feature) {
    if (oneCount == ones.length) {
      ones = Arrays.copyOf(ones, 2 * oneCount);
    }
    if (feature != Field.NONE) {
      ones[oneCount++] = feature;
    }
  }

  /** Returns null if a number has come twice. */
  Features build() {
    if (numbers.sort() >= 0) {
      return null;
    }
    if (oneCount == 0) {
      return numbers.toFeatures();
    }
    Arrays.sort(ones, 0, oneCount);
    for (int number = 0, one = 0; number < numbers.size || one < oneCount; ) {
      if (one == oneCount || (number < numbers.size && numbers.indices[number] < ones[one])) {
        merged.add(numbers.indices[number], numbers.values[number++]);
      } else if (++one == oneCount || ones[one] != ones[one - 1]) {
        merged.add(ones[one - 1], 1);
      }
    }
    return merged.build();
  }
}

package arknn.learn.sparse;

import java.util.Arrays;

/** Numbers features from 0 in the order in which they are added, by open addressing. */
final class FeatureNumbers {
  static final int ABSENT = -1;

  private int[] features = {};
  private int[] buckets = new int[2]; // A number plus one, so that 0 is an empty bucket.
  private int size;

  int size() {
    return size;
  }

  int feature(int number) {
    return features[number];
  }

  /** The features in order. */
  int[] toArray() {
    return Arrays.copyOf(features, size);
  }

  /** The feature's number, or {@link #ABSENT}. */
  int numberOf(int feature) {
    return buckets[bucket(feature)] - 1;
  }

  private int bucket(int feature) {
    int mask = buckets.length - 1;
    int at = (feature * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
    while (buckets[at] != 0 && features[buckets[at] - 1] != feature) {
      at = (at + 1) & mask;
    }
    return at;
  }

  /** Gives the next number to a feature that has none. */
  void add(int feature) {
    if (size == features.length) {
      features = Arrays.copyOf(features, Math.max(16, 2 * size));
      buckets = new int[2 * features.length];
      for (int number = 0; number < size; number++) {
        buckets[bucket(features[number])] = number + 1;
      }
    }
    features[size] = feature;
    buckets[bucket(feature)] = ++size;
  }
}

package arknn.learn.plus;

import arknn.data.Features;
import arknn.learn.OwnLearner.Exemplar;
import arknn.search.linked.LinkedWindow;
import arknn.search.linked.Metric;
import arknn.search.linked.Point;
import arknn.search.linked.Search;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The stored rows, by age. The newest are <em>within reach</em>: no change of concept is known to
 * have come since. The others count for less as neighbours, and for nothing else.
 */
final class Memory {
  private static final int SAMPLED_VALUES = 100_000;
  private static final int LEAST_SAMPLE = 256;
  private static final int GREATEST_SAMPLE = 4096;
  private static final float LEAST_YOUTH = 1f / 64;

  final LinkedWindow window;
  final Search search;
  final Numbering labelNumbers = new Numbering();
  final Census census = new Census();

  private Example[] examples = {};
  // What votes need is kept apart, where it is likelier to be in the processor's cache.
  private Labelset[] labelsets = {};
  private float[] weights = {};
  private int reach;

  Memory(int windowSize, int k, Metric metric) {
    window = new LinkedWindow(windowSize, metric);
    search = new Search(window, k);
  }

  /** The number of rows ever added. */
  long rows() {
    return window.rows();
  }

  int size() {
    return window.size();
  }

  int reach() {
    return reach;
  }

  /** Null if the row has left or was forgotten. */
  Example get(long age) {
    return age < 0 || age >= size() ? null : examples[window.slot((int) age)];
  }

  /** Null if the row has left or was forgotten. */
  Labelset labelset(long age) {
    return age >= size() ? null : labelsets[window.slot((int) age)];
  }

  /** What the vote of a stored row weighs. */
  float weight(int age) {
    return weights[window.slot(age)];
  }

  /** An age within reach. The golden ratio spreads those of consecutive turns evenly. */
  int someAge(long turn) {
    return (int) ((((turn * 0x9E3779B97F4A7C15L) >>> 32) * reach) >>> 32);
  }

  /** Takes a row out of all searches and votes, and returns the youth to {@link #show} it with. */
  float hide(int age) {
    float youth = window.youth(age);
    window.setYouth(age, 0);
    labelsets[window.slot(age)] = null;
    return youth;
  }

  void show(int age, float youth) {
    window.setYouth(age, youth);
    put(window.slot(age), get(age));
  }

  private void put(int slot, Example example) {
    if (examples.length < window.capacity()) {
      examples = Arrays.copyOf(examples, window.capacity());
      labelsets = Arrays.copyOf(labelsets, examples.length);
      weights = Arrays.copyOf(weights, examples.length);
    }
    examples[slot] = example;
    labelsets[slot] = example == null ? null : census.shared(example.labelset);
    weights[slot] = example == null ? 0 : example.weight;
  }

  /** Stores the row that was last searched for. */
  void add(Example example, Point point) {
    if (window.isFull() && reach == size()) {
      shortenReach(reach - 1);
    }
    census.count(example.labelset, 1);
    put(window.add(point, search.longTerm()), example);
    reach++;
  }

  void remove(int age) {
    if (age < reach) {
      census.count(get(age).labelset, -1);
    }
    put(window.slot(age), null);
    window.remove(age);
  }

  private void shortenReach(int newReach) {
    for (; reach > newReach; reach--) {
      Example leaving = get(reach - 1);
      if (leaving != null) {
        census.count(leaving.labelset, -1);
      }
    }
  }

  /** Puts all but the newest {@code spared} rows out of reach, and halves their youth. */
  void age(int spared) {
    shortenReach(spared);
    for (int age = spared; age < size(); age++) {
      if (get(age) != null) {
        window.setYouth(age, Math.max(LEAST_YOUTH, window.youth(age) / 2));
      }
    }
  }

  /** Some rows' features. Newer rows are sampled more densely, so that a change shows soon. */
  List<Features> sample() {
    List<Features> sample = new ArrayList<>();
    long values = 0;
    for (int age = 0; age < Math.min(size(), LEAST_SAMPLE); age++) {
      values += get(age) == null ? 0 : get(age).features.size();
    }
    long affordable = SAMPLED_VALUES * (long) LEAST_SAMPLE / (values + 1);
    long count = Math.min(size(), Math.max(LEAST_SAMPLE, Math.min(GREATEST_SAMPLE, affordable)));
    for (long i = 0; i < count; i++) {
      Example example = get(i + (size() - count) * i * i / (count * count));
      if (example != null) {
        sample.add(example.features);
      }
    }
    return sample;
  }

  List<Features> allFeatures() {
    return Arrays.stream(examples).filter(one -> one != null).map(one -> one.features).toList();
  }

  /** Gives every row the point that the scaler now makes of it. */
  void place(Scaler scaler) {
    Point point = new Point();
    for (int age = size() - 1; age >= 0; age--) {
      if (get(age) != null) {
        scaler.encode(get(age).features, point);
        window.place(age, point);
      }
    }
  }

  Exemplar exemplar(int age) {
    Example example = get(age);
    return new Exemplar(
        "window", age, window.youth(age), example.features, example.labelset.labels);
  }

  /** The scaler must be loaded first. */
  void persist(Archive archive, Scaler scaler) {

    reach = archive.integer(reach);
    labelNumbers.persist(archive);
    window.persist(archive);
    for (int slot = 0; slot < size(); slot++) {
      if (archive.isLoading()) {
        put(slot, Example.persist(archive, null, labelNumbers));
      } else {
        Example.persist(archive, examples[slot], labelNumbers);
      }
    }
    if (archive.isLoading()) {
      place(scaler);
      census.widen(labelNumbers.size());
      for (int age = 0; age < reach; age++) {
        if (get(age) != null) {
          census.count(get(age).labelset, 1);
        }
      }
    }
  }
}

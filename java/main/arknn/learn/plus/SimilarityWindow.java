package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.learn.OwnLearner.Exemplar;
import arknn.search.FeatureIndex;
import arknn.search.Nearest;
import arknn.search.Ring;
import arknn.search.Shortlist;
import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The window of rows, and the search in it. Similarity is the cosine, with columns weighted by
 * their relevance, times the stored row's youth; of equals, the newer row is nearer.
 */
final class SimilarityWindow {
  /**
   * Adding and subtracting it rounds to a multiple of 2^-11. Dot products of such unit vectors are
   * exact in floats, so they do not depend on the order in which the index happens to sum.
   */
  private static final float GRID = 0x1.8p12f;

  private static final float LEAST_SIMILARITY = 0.01f;

  private final Encoder encoder;
  private final Ring ring;
  private final Shortlist shortlist = new Shortlist();
  private final Point placed = new Point();
  private FeatureIndex index;
  private float[] relevance;
  private Features[] features = {};
  private Labelset[] labelsets = {};
  private int[][] columns = {};
  private float[] weights = {};
  private float[] youths = {};
  private float[] gains = {}; // Each row's youth, times its placedGain.
  private float[] vacancies;
  private float[] similarities;
  private float placedGain; // Undoes the change of length that rounding made.

  SimilarityWindow(Encoder encoder, int maxRows) {
    this.encoder = encoder;
    ring = new Ring(maxRows);
    relevance = new float[encoder.width()];
    Arrays.fill(relevance, 1);
    grow();
    reindex();
  }

  private void grow() {
    features = Arrays.copyOf(features, ring.capacity());
    labelsets = Arrays.copyOf(labelsets, ring.capacity());
    columns = Arrays.copyOf(columns, ring.capacity());
    weights = Arrays.copyOf(weights, ring.capacity());
    youths = Arrays.copyOf(youths, ring.capacity());
    gains = Arrays.copyOf(gains, ring.capacity());
    similarities = new float[ring.capacity()];
    vacancies = new float[ring.capacity()];
  }

  private void reindex() {
    index = new FeatureIndex(encoder.width(), ring.capacity());
    Arrays.fill(vacancies, Shortlist.ABSENT);
    Point x = new Point();
    for (int slot = 0; slot < ring.size(); slot++) {
      encoder.encode(features[slot], x);
      place(x);
      enter(slot);
    }
  }

  /** Measures the scales anew on the stored rows, and takes over each column's relevance. */
  void rescale(float[] newRelevance) {
    encoder.measure(oldestFirst().mapToObj(slot -> features[slot]).toList());
    relevance = newRelevance;
    reindex();
  }

  private void place(Point x) {
    placed.reset(x.size);
    float[] values = placed.values;
    float square = 0;
    for (int p = 0; p < x.size; p++) {
      values[p] = x.values[p] * relevance[x.columns[p]];
      square += values[p] * values[p];
    }
    float gain = 1 / Curves.sqrt(square);
    int size = 0;
    square = 0;
    for (int p = 0; p < x.size; p++) {
      float value = values[p] * gain + GRID - GRID;
      if (value != 0) {
        placed.columns[size] = x.columns[p];
        values[size++] = value;
        square += value * value;
      }
    }
    placed.size = size;
    placedGain = size == 0 ? 0 : 1 / Curves.sqrt(square);
  }

  /**
   * Finds the rows nearest to {@code x}; those that have next to nothing in common are left out.
   */
  void search(Point x, Nearest nearest) {
    place(x);
    int limit = Kernels.roundUp(ring.size());
    Arrays.fill(similarities, 0, limit, 0);
    for (int p = 0; p < placed.size; p++) {
      index.accumulate(placed.columns[p], placed.values[p], similarities);
    }
    index.flush(similarities, limit);
    Kernels.active().affine(similarities, 0, gains, vacancies, similarities, limit);
    shortlist.select(similarities, limit, nearest.k(), 0);
    nearest.clear();
    for (int i = 0; i < shortlist.size(); i++) {
      int slot = shortlist.slot(i);
      float similarity = similarities[slot] * placedGain;
      if (similarity >= LEAST_SIMILARITY) {
        nearest.offer(slot, similarity < 1 ? 1.0 - similarity : 0, ring.age(slot));
      }
    }
  }

  /** Stores the row that was last searched for, and returns the labels of any that had to leave. */
  Labelset add(Features x, Labelset y, float weight) {
    int slot = ring.advance();
    boolean outgrown = features.length < ring.capacity();
    if (outgrown) {
      grow();
    }
    Labelset leaving = labelsets[slot];
    if (leaving != null) {
      for (int column : columns[slot]) {
        index.remove(column, slot);
      }
    }
    features[slot] = x;
    labelsets[slot] = y;
    weights[slot] = weight;
    youths[slot] = 1;
    if (outgrown) {
      reindex();
    } else {
      enter(slot);
    }
    return leaving;
  }

  private void enter(int slot) {
    for (int p = 0; p < placed.size; p++) {
      index.add(placed.columns[p], slot, placed.values[p]);
    }
    columns[slot] = Arrays.copyOf(placed.columns, placed.size);
    gains[slot] = youths[slot] * placedGain;
    vacancies[slot] = 0;
  }

  /** Halves the youth of all but the newest {@code spared} rows. */
  void age(int spared) {
    for (int age = spared; age < ring.size(); age++) {
      youths[ring.slot(age)] /= 2;
      gains[ring.slot(age)] /= 2;
    }
  }

  int size() {
    return ring.size();
  }

  Labelset labelset(int slot) {
    return labelsets[slot];
  }

  Labelset newest() {
    return labelsets[ring.slot(0)];
  }

  float weight(int slot) {
    return weights[slot];
  }

  IntStream oldestFirst() {
    return IntStream.range(0, ring.size()).map(i -> ring.slot(ring.size() - 1 - i));
  }

  Exemplar exemplar(int slot) {
    return new Exemplar(
        "window", ring.age(slot), youths[slot], features[slot], labelsets[slot].labels);
  }

  /** The scales must be loaded first. */
  void persist(Archive archive) {
    boolean loading = archive.isLoading();
    relevance = archive.floats(relevance);
    int[] order = oldestFirst().toArray();
    int count = archive.integer(order.length);
    for (int i = 0; i < count; i++) {
      int slot = loading ? ring.advance() : order[i];
      if (features.length < ring.capacity()) {
        grow();
      }
      features[slot] = Features.persist(archive, features[slot]);
      labelsets[slot] =
          new Labelset(Labels.persist(archive, loading ? null : labelsets[slot].labels));
      weights[slot] = (float) archive.real(weights[slot]);
      youths[slot] = (float) archive.real(youths[slot]);
    }
    if (loading) {
      reindex();
    }
  }
}

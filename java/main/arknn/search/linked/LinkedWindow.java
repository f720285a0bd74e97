package arknn.search.linked;

import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * A first-in, first-out window of points, indexed for a {@link Search}. A row's similarity to a
 * query is their cosine in the {@link Metric}, times the row's youth. Rows go by their age.
 */
public final class LinkedWindow {
  private static final int[] NO_ENTRIES = {};

  final Postings postings = new Postings();
  final Links links = new Links();
  Metric metric;
  Sketches sketches = new Sketches(0, 0);

  // By slot. A row that was removed has no entries and no youth.
  float[] dense = {};
  private int[][] entries = {}; // The sparse part: each column, and then its value's bits.
  private float[] youths = {};
  private float[] gains = {}; // The reciprocals of the rows' lengths.

  private final int limit;
  private long rows;
  private long version;

  // It keeps the loop that only reads from being optimised away.
  @SuppressWarnings("UnusedVariable")
  private int fetched;

  private int newest = -1;
  private int size;

  public LinkedWindow(int limit, Metric metric) {
    this.limit = Math.min(limit, Postings.MOST_SLOTS);
    this.metric = metric;
    fitArrays();
  }

  /** The number of rows ever added. */
  public long rows() {
    return rows;
  }

  /** The number of ages in use, those of removed rows included. */
  public int size() {
    return size;
  }

  /** It changes whenever a stored point does, other than by the oldest giving way to a new one. */
  long version() {
    return version;
  }

  float unitValue(int slot, int place) {
    return gains[slot] == 0 ? 0 : gains[slot] * dense[metric.places() * slot + place];
  }

  public boolean isFull() {
    return size == limit;
  }

  /** Where the row of this age stays until it leaves; owners keep their own arrays by slot. */
  public int slot(int age) {
    int slot = newest - age;
    return slot + (size & slot >> 31);
  }

  int age(int slot) {
    return slot(slot);
  }

  /** The length that an array by slot needs. */
  public int capacity() {
    return youths.length;
  }

  /** A row's similarity, from its dot product with a unit query. */
  float similarity(int slot, float dot) {
    return dot * gains[slot] * youths[slot];
  }

  /** Adds the sparse parts' products with a query that is given by column. */
  void addSparseDots(float[] query, int[] slots, int count, float[] dots) {
    // A loop that only reads the rows lets their cache misses overlap.
    for (int i = 0; i < count; i++) {
      int[] row = entries[slots[i]];
      fetched += row == null || row.length == 0 ? 0 : row[row.length / 2] + row[row.length - 1];
    }
    for (int i = 0; i < count; i++) {
      int[] row = entries[slots[i]];
      float dot = 0;
      for (int at = 0, end = row == null ? 0 : row.length - 1; at < end; at += 2) {
        dot += query[row[at]] * Float.intBitsToFloat(row[at + 1]);
      }
      dots[i] += dot;
    }
  }

  /** Stores a row, linked to its neighbours, and returns its slot. */
  public int add(Point x, Neighbours neighbours) {
    int slot = newest + 1 == limit ? 0 : newest + 1;
    if (slot == capacity()) {
      grow((int) Math.min(limit, Math.max(Kernels.BLOCK, 2L * slot)));
    }
    clear(slot);
    links.clear(slot);
    for (int rank = 0; rank < Math.min(Links.AT_FIRST, neighbours.size()); rank++) {
      int neighbour = slot(neighbours.age(rank));
      if (neighbour != slot) {
        links.join(slot, rank, neighbour, neighbours.similarity(rank));
      }
    }
    rows++;
    newest = slot;
    size = Math.max(size, slot + 1);
    youths[slot] = 1;
    place(0, x);
    return slot;
  }

  private void grow(int capacity) {
    links.grow(capacity);
    youths = Arrays.copyOf(youths, capacity);
    Sketches old = sketches;
    fitArrays();
    sketches.copyFrom(old);
  }

  private void fitArrays() {
    int length = Math.multiplyExact(capacity(), metric.places());
    dense = dense.length == length ? dense : Arrays.copyOf(dense, length);
    entries = Arrays.copyOf(entries, capacity());
    gains = Arrays.copyOf(gains, capacity());
    sketches = new Sketches(metric.places(), capacity());
  }

  /** Removes a row; the others keep their ages. */
  public void remove(int age) {
    clear(slot(age));
    version++;
  }

  private void clear(int slot) {
    for (int at = 0; entries[slot] != null && at < entries[slot].length; at += 2) {
      postings.remove(entries[slot][at], slot);
    }
    entries[slot] = null;
    youths[slot] = 0;
    gains[slot] = 0;
    sketches.clear(slot);
  }

  /**
   * Takes a new metric, and drops all points. Each row must then be given its new point by {@link
   * #place}, oldest first. Links and youths stay.
   */
  public void rescale(Metric newMetric) {
    metric = newMetric;
    version++;
    fitArrays();
    postings.clear();
  }

  public void place(int age, Point x) {
    int slot = slot(age);
    System.arraycopy(x.dense, 0, dense, x.dense.length * slot, x.dense.length);
    float gain = 1 / (float) Math.sqrt(metric.denseSquare(x) + metric.sparseSquare(x));
    gains[slot] = gain;
    sketches.set(slot, x.dense);
    int[] row = entries[slot];
    if (row == null || row.length != 2 * x.size) {
      row = x.size == 0 ? NO_ENTRIES : new int[2 * x.size];
      entries[slot] = row;
    }
    for (int p = 0; p < x.size; p++) {
      row[2 * p] = x.columns[p];
      row[2 * p + 1] = Float.floatToRawIntBits(x.values[p]);
      postings.add(x.columns[p], slot, gain * x.values[p]);
    }
  }

  /** Copies a stored row's point. */
  public void read(int age, Point out) {
    int slot = slot(age);
    int[] row = entries[slot];
    out.reset(metric.places(), row.length / 2);
    System.arraycopy(dense, out.dense.length * slot, out.dense, 0, out.dense.length);
    for (int at = 0; at < row.length; at += 2) {
      out.columns[out.size] = row[at];
      out.values[out.size++] = Float.intBitsToFloat(row[at + 1]);
    }
  }

  /** How similar a row is to those that it is linked to. */
  public float crowding(int age) {
    return links.crowding(slot(age));
  }

  public float youth(int age) {
    return youths[slot(age)];
  }

  public void setYouth(int age, float youth) {
    youths[slot(age)] = youth;
  }

  /** The points are not saved: after loading, each row must be given its own by {@link #place}. */
  public void persist(Archive archive) {
    rows = archive.int64(rows);
    youths = archive.floats(youths);
    links.persist(archive);
    metric = metric.persist(archive);
    if (archive.isLoading()) {
      size = (int) Math.min(rows, limit);
      newest = rows == 0 ? -1 : (int) ((rows - 1) % limit);
      fitArrays();
    }
  }
}

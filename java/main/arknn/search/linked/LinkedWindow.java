package arknn.search.linked;

import arknn.simd.Kernels;
import arknn.simd.RowKernels;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * A first-in, first-out window of points, which finds a query's neighbours at three time scales in
 * one search. Similarity is the cosine, with columns weighted by their relevance, times the stored
 * row's youth. Rows go by their age.
 *
 * <p>The newest rows are all compared. Older ones are reached in two ways: through the postings of
 * the query's sparse columns, each followed back the further the more it weighs; and from a thin
 * sample of all rows, along links between rows that were found near each other.
 */
public final class LinkedWindow {
  private static final int SHORT_ROWS = 24;
  private static final int SHORT_K = 3;
  private static final int MEDIUM_ROWS = 160;
  private static final int MEDIUM_K = 5;
  private static final int MOST_LANDMARKS = 96;
  private static final int POSTINGS_READ = 4000;
  private static final int LEAST_POSTINGS = 16;
  private static final float WALK_FROM_DENSE_SHARE = 0.3f;
  private static final int WALK_WIDTH = 12;
  private static final int[] NO_COLUMNS = {};
  private static final float[] NO_VALUES = {};

  private final int limit;
  private long rows;
  private int newest = -1;
  private int size;
  private int stride = Kernels.BLOCK;
  private float[] denseRelevance = new float[Kernels.BLOCK]; // Squared, as is the next.
  private float[] sparseRelevance = {};
  private final Postings postings = new Postings();
  private final Links links = new Links();

  // By slot. A row that was removed has no columns and no youth.
  private float[] dense = {};
  private int[][] columns = {};
  private float[][] values = {};
  private float[] youths = {};
  private float[] gains = {}; // The reciprocals of the rows' lengths.

  private final Neighbours shortTerm = new Neighbours(SHORT_K);
  private final Neighbours mediumTerm = new Neighbours(MEDIUM_K);
  private final Neighbours longTerm;
  private float[] query = {};
  private float[] sparseSums = {};
  private boolean summed;
  private float[] maxima = {};
  private int[] marks = {}; // This search's stamp if a row was compared, and one more if walked.
  private int stamp;
  private int[] queue = {};
  private float[] dots = {};
  private int queued;
  private int hidden;

  public LinkedWindow(int limit, int k) {
    this.limit = Math.min(limit, 1 << 24);
    longTerm = new Neighbours(k);
  }

  /** The number of ages in use, those of removed rows included. */
  public int size() {
    return size;
  }

  public boolean isFull() {
    return size == limit;
  }

  /** Where the row of this age stays until it leaves; owners keep their own arrays by slot. */
  public int slot(int age) {
    return age <= newest ? newest - age : newest - age + size;
  }

  public int age(int slot) {
    return slot(slot);
  }

  /** The length that an array by slot needs. */
  public int capacity() {
    return youths.length;
  }

  /** The nearest of the last few dozen rows, as of the last search. */
  public Neighbours shortTerm() {
    return shortTerm;
  }

  /** The nearest of the last few hundred. */
  public Neighbours mediumTerm() {
    return mediumTerm;
  }

  /** The k nearest that were found in the whole window. */
  public Neighbours longTerm() {
    return longTerm;
  }

  /**
   * Finds the neighbours of {@code x}, as if the newest {@code hidden} rows had not come yet. The
   * sample of older rows is drawn from the newest {@code reach}.
   */
  public void search(Point x, int hidden, int reach) {
    this.hidden = hidden;
    longTerm.clear();
    if (stamp > Integer.MAX_VALUE - 4) {
      Arrays.fill(marks, 0);
      stamp = 0;
    }
    stamp += 2;
    float denseShare = weigh(x);
    compareAges(hidden, hidden + SHORT_ROWS, 1);
    shortTerm.copyFrom(longTerm);
    compareAges(hidden + SHORT_ROWS, hidden + MEDIUM_ROWS, 1);
    mediumTerm.copyFrom(longTerm);
    int older = hidden + MEDIUM_ROWS;
    if (size <= older) {
      return;
    }
    if (summed) {
      compareBestSums();
    }
    if (denseShare >= WALK_FROM_DENSE_SHARE) {
      // The same rows serve as landmarks for a long time, so they stay in the processor's cache.
      int gap = Integer.highestOneBit(Math.max(1, 2 * (reach - older) / MOST_LANDMARKS));
      compareAges(older + (int) ((rows - older) & (gap - 1)), reach, gap);
      walk();
    }
  }

  /** Prepares the query, sums its sparse part, and returns its dense part's share of its weight. */
  private float weigh(Point x) {
    float denseSquare = denseSquare(x);
    float square = denseSquare + sparseSquare(x);
    float gain = 1 / (float) Math.sqrt(square);
    if (query.length != stride) {
      query = new float[stride];
    }
    for (int place = 0; place < stride; place++) {
      query[place] = gain * denseRelevance[place] * x.dense[place];
    }
    if (summed) {
      Arrays.fill(sparseSums, 0, size, 0);
    }
    summed = x.size > 0;
    float rowsPerSquare = POSTINGS_READ / square;
    for (int p = 0; p < x.size; p++) {
      float weight = relevance(x.columns[p]) * x.values[p];
      int most = LEAST_POSTINGS + (int) (rowsPerSquare * weight * x.values[p]);
      postings.accumulate(x.columns[p], gain * weight, most, sparseSums);
    }
    return denseSquare / square;
  }

  private float denseSquare(Point x) {
    float square = 0;
    for (int place = 0; place < stride; place++) {
      square += denseRelevance[place] * x.dense[place] * x.dense[place];
    }
    return square;
  }

  private float sparseSquare(Point x) {
    float square = 0;
    for (int p = 0; p < x.size; p++) {
      square += relevance(x.columns[p]) * x.values[p] * x.values[p];
    }
    return square;
  }

  private float relevance(int column) {
    return column < sparseRelevance.length ? sparseRelevance[column] : 1;
  }

  private void compareAges(int from, int to, int step) {
    for (int age = from; age < Math.min(to, size); age += step) {
      enqueue(slot(age));
    }
    compareQueue();
  }

  private void compareBestSums() {
    int length = Kernels.roundUp(size);
    int rank = Math.min(longTerm.k(), size);
    if (maxima.length != Kernels.roundUp(2 * rank)) {
      maxima = new float[Kernels.roundUp(2 * rank)];
    }
    Kernels kernels = Kernels.active();
    kernels.foldMax(sparseSums, length, maxima, maxima.length);
    float floor = kernels.kthHighest(maxima, maxima.length, rank);
    floor = Math.max(floor, Neighbours.LEAST_SIMILARITY);
    int count = kernels.collectAtLeast(sparseSums, length, floor, queue);
    for (int i = 0; i < count; i++) {
      enqueue(queue[i]);
    }
    compareQueue();
  }

  /** Follows the links of the nearest rows, until all of those have been followed. */
  private void walk() {
    do {
      for (int rank = 0, taken = 0;
          taken < 3 && rank < Math.min(WALK_WIDTH, longTerm.size());
          rank++) {
        int slot = slot(longTerm.age(rank));
        if (marks[slot] == stamp) {
          marks[slot]++;
          for (int link = 0; link < Links.DEGREE; link++) {
            enqueue(links.target(slot, link));
          }
          taken += queued > 0 ? 1 : 0;
        }
      }
    } while (compareQueue());
  }

  private void enqueue(int slot) {
    int mark = marks[slot];
    queue[queued] = slot;
    queued += (mark - stamp) >>> 31;
    marks[slot] = Math.max(mark, stamp);
  }

  /** Returns whether there was any row to compare. */
  private boolean compareQueue() {
    int count = queued;
    queued = 0;
    RowKernels.active().dots(query, stride, dense, stride, queue, count, dots);
    for (int i = 0; i < count; i++) {
      int slot = queue[i];
      float similarity = (dots[i] * gains[slot] + sparseSums[slot]) * youths[slot];
      if (similarity >= longTerm.floor() && age(slot) >= hidden) {
        longTerm.offer(age(slot), similarity);
      }
    }
    return count > 0;
  }

  /** Stores a row, linked to the neighbours of the last search, and returns its slot. */
  public int add(Point x) {
    int slot = newest + 1 == limit ? 0 : newest + 1;
    if (slot == capacity()) {
      grow((int) Math.min(limit, Math.max(Kernels.BLOCK, 2L * slot)));
    }
    clear(slot);
    links.clear(slot);
    for (int rank = 0; rank < Math.min(Links.AT_FIRST, longTerm.size()); rank++) {
      int neighbour = slot(longTerm.age(rank));
      if (neighbour != slot) {
        links.join(slot, rank, neighbour, longTerm.similarity(rank));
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
    fitArrays();
  }

  private void fitArrays() {
    int capacity = capacity();
    dense = Arrays.copyOf(dense, Math.multiplyExact(capacity, stride));
    columns = Arrays.copyOf(columns, capacity);
    values = Arrays.copyOf(values, capacity);
    gains = Arrays.copyOf(gains, capacity);
    marks = new int[capacity];
    sparseSums = new float[Kernels.roundUp(capacity)];
    queue = new int[sparseSums.length + 1];
    dots = new float[capacity + Kernels.BLOCK];
  }

  /** Removes a row; the others keep their ages. */
  public void remove(int age) {
    clear(slot(age));
  }

  private void clear(int slot) {
    for (int p = 0; columns[slot] != null && p < columns[slot].length; p++) {
      postings.remove(columns[slot][p], slot);
    }
    columns[slot] = null;
    values[slot] = null;
    youths[slot] = 0;
    gains[slot] = 0;
  }

  /**
   * Takes over each place's and column's squared relevance, and drops all points. Each row must
   * then be given its new point by {@link #place}, oldest first. Links and youths stay.
   */
  public void rescale(float[] newDenseRelevance, float[] newSparseRelevance) {
    denseRelevance = newDenseRelevance;
    sparseRelevance = newSparseRelevance;
    if (stride != denseRelevance.length) {
      stride = denseRelevance.length;
      dense = new float[Math.multiplyExact(capacity(), stride)];
    }
    postings.clear();
  }

  public void place(int age, Point x) {
    int slot = slot(age);
    System.arraycopy(x.dense, 0, dense, stride * slot, stride);
    columns[slot] = x.size == 0 ? NO_COLUMNS : Arrays.copyOf(x.columns, x.size);
    values[slot] = x.size == 0 ? NO_VALUES : Arrays.copyOf(x.values, x.size);
    gains[slot] = 1 / (float) Math.sqrt(denseSquare(x) + sparseSquare(x));
    for (int p = 0; p < x.size; p++) {
      postings.add(x.columns[p], slot, gains[slot] * x.values[p]);
    }
  }

  /** Copies a stored row's point. */
  public void read(int age, Point out) {
    int slot = slot(age);
    out.reset(stride, columns[slot].length);
    out.size = columns[slot].length;
    System.arraycopy(dense, stride * slot, out.dense, 0, stride);
    System.arraycopy(columns[slot], 0, out.columns, 0, out.size);
    System.arraycopy(values[slot], 0, out.values, 0, out.size);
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
    denseRelevance = archive.floats(denseRelevance);
    sparseRelevance = archive.floats(sparseRelevance);
    if (archive.isLoading()) {
      size = (int) Math.min(rows, limit);
      newest = (int) ((rows - 1) % limit);
      newest = rows == 0 ? -1 : newest;
      stride = denseRelevance.length;
      fitArrays();
    }
  }
}

package arknn.search.linked;

import arknn.search.Shortlist;
import arknn.simd.Kernels;
import arknn.simd.RowKernels;
import java.util.Arrays;

/**
 * Finds a query's neighbours in a {@link LinkedWindow}, at three time scales at once.
 *
 * <p>Rough estimates pick a few rows, and those are compared exactly. The estimates come from the
 * {@link Postings} of the query's sparse columns, each followed back the further the more it
 * weighs, and from the {@link Sketches} of a wide dense part. A narrow one is compared with the
 * rows of a {@link Page}. From the best rows the search then walks along the {@link Links} between
 * rows that were found near each other.
 */
public final class Search {
  private static final int SHORT_ROWS = 80;
  private static final int SHORT_K = 4;
  private static final int MEDIUM_ROWS = 384;
  private static final int MEDIUM_K = 5;
  private static final int PAGE_PICKS = 10;

  private static final int POSTINGS_READ = 4000;
  private static final int LEAST_POSTINGS = 16;
  private static final float PICKS_PER_NEIGHBOUR = 1.25f;
  private static final float TELLING_DENSE_SHARE = 0.3f;

  private static final int NARROW_WALK = 5;
  private static final int WIDE_WALK = 12;
  private static final int STEPS_AT_ONCE = 3;

  private final LinkedWindow window;
  private final Neighbours shortTerm = new Neighbours(SHORT_K);
  private final Neighbours mediumTerm = new Neighbours(MEDIUM_K);
  private final Neighbours longTerm;
  private final Shortlist best = new Shortlist();
  private final float[] byAge =
      new float[MEDIUM_ROWS]; // Estimates, from the newest row not hidden.

  private float[] denseQuery = {};
  private float[] sparseQuery = {}; // By column; all zeros between searches.
  private float[] weights = {}; // The same, by position in the point.
  private int[] depths = {};
  private int hidden;

  private float[] sums = {}; // The estimates, by slot.
  private boolean summed;
  private boolean hasSparsePart;

  private int[] marks = {}; // This search's stamp if a row was compared, and one more if walked.
  private int stamp;
  private int[] queue = {};
  private float[] dots = {};
  private int queued;
  private Page page;

  public Search(LinkedWindow window, int k) {
    this.window = window;
    longTerm = new Neighbours(k);
  }

  /** The nearest of the last few dozen rows. */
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
   * landmarks are among the newest {@code reach}.
   */
  public void run(Point x, int hidden, int reach) {
    this.hidden = hidden;
    begin();
    boolean denseTells = estimate(x);
    boolean scans = denseTells && window.sketches.isEmpty();
    if (scans) {
      pickFromPage(reach);
    } else {
      pickRecent(reach);
    }
    if (summed) {
      pickFromAll();
    }
    compareQueue();
    if (denseTells && !(scans && window.size() <= MEDIUM_ROWS)) {
      walk(scans ? NARROW_WALK : WIDE_WALK);
    }
    spreadSparseQuery(x, 0);
  }

  private void begin() {
    int capacity = window.capacity();
    if (marks.length < capacity || stamp > Integer.MAX_VALUE - 4) {
      marks = new int[capacity];
      stamp = 0;
      sums = new float[Kernels.roundUp(capacity)];
      queue = new int[sums.length + 2 * Kernels.BLOCK];
      dots = new float[queue.length];
    } else if (summed) {
      Arrays.fill(sums, 0, window.size(), 0);
    }
    stamp += 2;
    shortTerm.clear();
    mediumTerm.clear();
    longTerm.clear();
  }

  /** Prepares the query and the sums. Returns whether the dense part has much of its weight. */
  private boolean estimate(Point x) {
    Metric metric = window.metric;
    float denseSquare = metric.denseSquare(x);
    float square = denseSquare + metric.sparseSquare(x);
    float gain = 1 / (float) Math.sqrt(square);
    if (denseQuery.length != x.dense.length) {
      denseQuery = new float[x.dense.length];
    }
    for (int place = 0; place < denseQuery.length; place++) {
      denseQuery[place] = gain * metric.ofPlace(place) * x.dense[place];
    }
    hasSparsePart = x.size > 0;
    if (weights.length < x.size) {
      weights = new float[x.columns.length];
      depths = new int[weights.length];
    }
    if (sparseQuery.length < window.postings.columnCount()) {
      sparseQuery = new float[window.postings.columnCount()];
    }
    for (int p = 0; p < x.size; p++) {
      weights[p] = gain * metric.ofColumn(x.columns[p]) * x.values[p];
      depths[p] = LEAST_POSTINGS + (int) (POSTINGS_READ * gain * weights[p] * x.values[p]);
    }
    spreadSparseQuery(x, 1);
    window.postings.accumulate(x, weights, depths, sums);
    boolean denseTells = denseSquare >= TELLING_DENSE_SHARE * square;
    boolean sketched = denseTells && !window.sketches.isEmpty();
    if (sketched) {
      window.sketches.accumulate(x.dense, denseSquare / square, window.size(), sums);
    }
    summed = hasSparsePart || sketched;

    return denseTells;
  }

  private void spreadSparseQuery(Point x, float factor) {
    for (int p = 0; p < x.size; p++) {
      if (x.columns[p] < sparseQuery.length) {
        sparseQuery[x.columns[p]] = factor * weights[p];
      }
    }
  }

  private void pickFromPage(int reach) {
    page = page == null ? new Page(MEDIUM_ROWS) : page;
    int length = page.compare(denseQuery, window, reach);
    float[] cosines = page.cosines;
    for (int position = 0; hasSparsePart && position < length; position++) {
      cosines[position] += cosines[position] == 0 ? 0 : sums[page.slots[position]];
    }
    int recent = Math.min(MEDIUM_ROWS, window.size());
    for (int age = 0; age < Math.min(hidden, recent); age++) {
      cosines[page.position(age)] = 0;
    }
    int count = Math.min(SHORT_ROWS, recent - hidden);
    for (int i = 0, position = count > 0 ? page.position(hidden) : 0; i < count; i++) {
      byAge[i] = cosines[position];
      position = position == 0 ? MEDIUM_ROWS - 1 : position - 1;
    }
    pickByAge(count);
    boolean walks = window.size() > MEDIUM_ROWS;
    int picked = pick(cosines, length, walks ? PAGE_PICKS : longTerm.k());
    for (int i = 0; i < picked; i++) {
      enqueue(page.slots[best.slot(i)]);
    }
  }

  private void pickRecent(int reach) {
    int count = summed ? Math.min(MEDIUM_ROWS, reach - hidden) : 0;
    for (int i = 0; i < count; i++) {
      byAge[i] = sums[window.slot(hidden + i)];
    }
    pickByAge(count);
    pickByAge(Math.min(count, SHORT_ROWS));
  }

  /** Queues the few rows that are best of the first {@code count} in {@link #byAge}. */
  private void pickByAge(int count) {
    if (count > 0) {
      Arrays.fill(byAge, count, Kernels.roundUp(count), 0);
      for (int i = 0, picked = pick(byAge, Kernels.roundUp(count), MEDIUM_K); i < picked; i++) {
        enqueue(window.slot(hidden + best.slot(i)));
      }
    }
  }

  private void pickFromAll() {
    int picked = pick(sums, Kernels.roundUp(window.size()), PICKS_PER_NEIGHBOUR * longTerm.k());
    for (int i = 0; i < picked; i++) {
      enqueue(best.slot(i));
    }
  }

  /** Lists about the wanted number of highest estimates, and returns how many. */
  private int pick(float[] estimates, int length, float wanted) {
    best.selectAbout(estimates, length, (int) wanted, 0, Neighbours.LEAST_SIMILARITY);
    return best.size();
  }

  /** Follows the links of the nearest rows, until all of those have been followed. */
  private void walk(int mostRows) {
    do {
      int width = Math.min(mostRows, longTerm.size());
      for (int rank = 0, steps = 0; steps < STEPS_AT_ONCE && rank < width; rank++) {
        int slot = window.slot(longTerm.age(rank));
        if (marks[slot] == stamp) {
          marks[slot]++;
          for (int link = 0; link < Links.DEGREE; link++) {
            enqueue(window.links.target(slot, link));
          }
          steps += queued > 0 ? 1 : 0;
        }
      }
    } while (compareQueue());
  }

  /** Queues a row unless it has been compared already. */
  private void enqueue(int slot) {
    int mark = marks[slot];
    queue[queued] = slot;
    queued += (mark - stamp) >>> 31;
    marks[slot] = Math.max(mark, stamp);
  }

  private void dot(int[] slots, int count, float[] out) {
    int length = denseQuery.length;
    float[] dense = window.dense;
    if (length >= Kernels.BLOCK) {
      RowKernels.active().dots(denseQuery, length, dense, length, slots, count, out);
      return;
    }
    Arrays.fill(out, 0, count, 0);
    for (int place = 0; place < length; place++) {
      float value = denseQuery[place];
      for (int i = 0; i < count; i++) {
        out[i] += value * dense[length * slots[i] + place];
      }
    }
  }

  /** Offers the queued rows at their exact similarity. Returns whether there were any. */
  private boolean compareQueue() {
    int count = queued;
    queued = 0;
    dot(queue, count, dots);
    if (hasSparsePart) {
      window.addSparseDots(sparseQuery, queue, count, dots);
    }
    for (int i = 0; i < count; i++) {
      dots[i] = window.similarity(queue[i], dots[i]);
    }
    for (int i = 0; i < count; i++) {
      int age = window.age(queue[i]);
      if (age >= hidden) {
        offer(longTerm, age, dots[i]);
        if (age < hidden + MEDIUM_ROWS) {
          offer(mediumTerm, age, dots[i]);
          if (age < hidden + SHORT_ROWS) {
            offer(shortTerm, age, dots[i]);
          }
        }
      }
    }
    return count > 0;
  }

  private static void offer(Neighbours best, int age, float similarity) {
    if (similarity >= best.floor()) {
      best.offer(age, similarity);
    }
  }
}

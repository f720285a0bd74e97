package arknn.search.cosine;

import arknn.data.Features;
import arknn.search.Nearest;
import arknn.search.Ranges;
import arknn.search.Slots;
import arknn.simd.BitKernels;
import java.util.Arrays;

/**
 * Finds the nearest rows by cosine among binary ones. It works on whole words of rows, which is
 * quick even in a new JVM.
 *
 * <p>Each feature has a bit for each slot. Adding up the query's features, as a binary adder would,
 * gives each row's count of shared features, as {@link BitKernels bit-sliced} planes. A row's
 * cosine grows with {@code count² / length}. The vector kernels estimate that for all rows at once.
 * Without them the counts are visited from the highest down, and at each only the rows that are
 * short enough to be among the nearest are looked at.
 */
final class BinaryCosine {
  /** A feature's bits for the slots of one page fill a cache line. */
  private static final int PAGE_WORDS = BitKernels.WORDS;

  private static final int PAGE_SLOTS = BitKernels.COUNTS;

  private static final int[] EMPTY_COLUMNS = new int[BitKernels.GROUP];
  private static final int LENGTH_CLASSES = 40;

  /** A count is at most its row's length, so 255 times a gain and 1 just fits a short. */
  private static final double GAIN = 2000;

  /** Covers the rounding of a distance, so that no row that ties is passed over. */
  private static final double TOLERANCE = 1 - 1e-9;

  private final Slots slots;
  private final long[][] pages; // By feature plus one, then word. The first column stays empty.
  private final long[][] shortRows; // By page, then class and word: the rows of at most that class.
  private final short[][] gains; // By page: GAIN over the root of each row's length.
  private final int[] lengths;
  private final byte[] known; // 1 for a feature that some trained row has had.
  private final long[] planes = new long[PAGE_WORDS * Integer.SIZE];
  private final long[] found = new long[PAGE_WORDS];
  private final short[] scratch = new short[BitKernels.SCRATCH];
  private int[] starts = {};
  private Features allKnown; // The last query, if it had no new feature.

  // The rows that were among the best when they were found, and the best ratios so far, descending.
  private final int[] candidates;
  private final int[] counts;
  private int candidateCount;
  private double[] bestRatios = {};

  /** An empty index for the slots' present capacity. */
  BinaryCosine(Ranges ranges, Slots slots) {
    int featureCount = ranges.featureCount();
    known = new byte[featureCount];
    for (int feature = 0; feature < featureCount; feature++) {
      known[feature] = (byte) (ranges.span(feature) == 1 ? 1 : 0);
    }
    candidates = new int[slots.capacity()];
    counts = new int[slots.capacity()];
    this.slots = slots;
    pages = new long[(slots.capacity() + PAGE_SLOTS - 1) / PAGE_SLOTS][];
    shortRows = new long[pages.length][];
    gains = new short[pages.length][PAGE_SLOTS];
    for (int page = 0; page < pages.length; page++) {
      pages[page] = new long[(featureCount + 1) * PAGE_WORDS];
      shortRows[page] = new long[LENGTH_CLASSES * PAGE_WORDS];
      Arrays.fill(shortRows[page], -1);
    }
    lengths = new int[slots.capacity()];
  }

  /** Four classes for each doubling of the length, and one for all very long rows. */
  private static int lengthClass(int length) {
    int doublings = Integer.SIZE - Integer.numberOfLeadingZeros(length >>> 3);
    return Math.min(LENGTH_CLASSES - 1, 4 * doublings + (length >>> doublings));
  }

  /** Hears that a trained row has had this feature. */
  void know(int feature) {
    known[feature] = 1;
  }

  /** True only if trained rows have had all these features, so that no range would move. */
  @SuppressWarnings("ReferenceEquality")
  boolean knowsAll(Features x) {
    return x == allKnown;
  }

  void add(Features y, int slot) {
    toggle(y, slot);
    int before = lengthClass(lengths[slot]);
    int after = lengthClass(y.size());
    long[] classes = shortRows[slot / PAGE_SLOTS];
    int word = slot / Long.SIZE % PAGE_WORDS;
    for (int c = Math.min(before, after), end = Math.max(before, after); c < end; c++) {
      classes[c * PAGE_WORDS + word] ^= 1L << slot;
    }
    lengths[slot] = y.size();
    gains[slot / PAGE_SLOTS][BitKernels.gainPosition(slot % PAGE_SLOTS)] =
        (short) (GAIN / Math.sqrt(Math.max(1, y.size())));
  }

  void remove(Features y, int slot) {
    toggle(y, slot);
  }

  private void toggle(Features y, int slot) {
    long[] page = pages[slot / PAGE_SLOTS];
    int word = PAGE_WORDS + slot / Long.SIZE % PAGE_WORDS;
    int[] features = y.indices();
    for (int p = 0, size = y.size(); p < size; p++) {
      page[features[p] * PAGE_WORDS + word] ^= 1L << slot;
    }
  }

  /** Offers at least the rows that {@code nearest} will keep. */
  void search(Features x, Nearest nearest) {
    int size = x.size();
    int knownCount = listColumns(x);
    allKnown = knownCount == size ? x : null;
    int wanted = Math.min(nearest.k(), slots.size());
    if (bestRatios.length != wanted) {
      bestRatios = new double[wanted];
    }
    Arrays.fill(bestRatios, 0);
    candidateCount = 0;
    int depth =
        Math.max(BitKernels.GROUP_PLANES, Integer.SIZE - Integer.numberOfLeadingZeros(size));
    int columns = (size + BitKernels.GROUP - 1) & -BitKernels.GROUP;
    BitKernels kernels = BitKernels.active();
    for (int page = 0, limit = slots.limit(); page * PAGE_SLOTS < limit; page++) {
      kernels.addColumns(pages[page], starts, columns, planes, depth);
      int least = (int) (GAIN * Math.sqrt(leastRatio()));
      if (kernels.markHighest(planes, depth, gains[page], wanted, least, scratch, found)) {
        takeFound(page, 0, depth);
      } else {
        descend(page, SlicedCounts.highest(planes, depth));
      }
    }
    offerCandidates(Math.sqrt(knownCount), nearest);
    if (nearest.size() < wanted) {
      offerStrangers(nearest);
    }
  }

  /** Fills {@link #starts}, and returns the number of the query's features that are known. */
  private int listColumns(Features x) {
    int size = x.size();
    if (starts.length < size + BitKernels.GROUP) {
      starts = new int[2 * size + BitKernels.GROUP];
    }
    int[] features = x.indices();
    int knownCount = 0;
    for (int p = 0; p < size; p++) {
      starts[p] = (features[p] + 1) * PAGE_WORDS;
      knownCount += known[features[p]];
    }
    System.arraycopy(EMPTY_COLUMNS, 0, starts, size, BitKernels.GROUP);
    return knownCount;
  }

  /** Counts that agree in their three leading digits are visited together. */
  private void descend(int page, int highest) {
    int depth = Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    double least = leastRatio();
    // A row is at least as long as its count, so its ratio is at most its count.
    for (int most = highest; most > 0 && most >= least; ) {
      int ignored = Integer.SIZE - Integer.numberOfLeadingZeros(most >>> 3);
      int fewest = most >>> ignored << ignored;
      int longest = lengthClass((int) ((double) most * most / least));
      if (SlicedCounts.match(
          planes, ignored, depth, most, shortRows[page], longest * PAGE_WORDS, found)) {
        takeFound(page, fewest, ignored);
        least = leastRatio();
      }
      most = fewest - 1;
    }
  }

  private void takeFound(int page, int fewest, int ignoredPlanes) {
    double least = leastRatio();
    for (int words = wordsFound(); words != 0; ) {
      int word = Integer.numberOfTrailingZeros(words);
      long rows = found[word];
      int bit = Long.numberOfTrailingZeros(rows);
      rows &= rows - 1;
      found[word] = rows;
      words &= words - 1 + (int) ((rows | -rows) >>> 63);
      int count = fewest;
      for (int plane = 0; plane < ignoredPlanes; plane++) {
        count |= (int) (planes[plane * PAGE_WORDS + word] >>> bit & 1) << plane;
      }
      int slot = page * PAGE_SLOTS + word * Long.SIZE + bit;
      if ((double) count * count >= least * lengths[slot]) {
        candidates[candidateCount] = slot;
        counts[candidateCount++] = count;
        noteRatio((double) count * count / lengths[slot]);
        least = leastRatio();
      }
    }
  }

  private void noteRatio(double ratio) {
    // Positive doubles order as their bits do, which can be swapped without a branch.
    long moving = Double.doubleToRawLongBits(ratio);
    for (int rank = 0; rank < bestRatios.length; rank++) {
      long kept = Double.doubleToRawLongBits(bestRatios[rank]);
      long swap = (kept ^ moving) & ((kept - moving) >> 63);
      bestRatios[rank] = Double.longBitsToDouble(kept ^ swap);
      moving ^= swap;
    }
  }

  /** The least {@code count² / length} with which a row can still be among the nearest. */
  private double leastRatio() {
    return bestRatios[bestRatios.length - 1] * TOLERANCE;
  }

  private void offerCandidates(double norm, Nearest nearest) {
    double least = leastRatio();
    for (int i = 0; i < candidateCount; i++) {
      int slot = candidates[i];
      if ((double) counts[i] * counts[i] >= least * lengths[slot]) {
        double distance = ScaledCosine.distance(counts[i], norm, Math.sqrt(lengths[slot]));
        nearest.offer(slot, distance, slots.arrival(slot));
      }
    }
  }

  /** A bit for each word of {@link #found} that marks a row. */
  private int wordsFound() {
    int words = 0;
    for (int w = 0; w < PAGE_WORDS; w++) {
      words |= (int) ((found[w] | -found[w]) >>> 63) << w;
    }
    return words;
  }

  /** Too few rows share a feature with the query, so the oldest of the others fill the list. */
  private void offerStrangers(Nearest nearest) {
    int sharing = nearest.size();
    int[] taken = new int[sharing];
    for (int rank = 0; rank < sharing; rank++) {
      taken[rank] = nearest.id(rank);
    }
    Arrays.sort(taken);
    for (int slot = slots.oldest();
        slot != Slots.NONE && nearest.size() < nearest.k();
        slot = slots.newer(slot)) {
      if (Arrays.binarySearch(taken, slot) < 0) {
        nearest.offer(slot, 1, slots.arrival(slot));
      }
    }
  }
}

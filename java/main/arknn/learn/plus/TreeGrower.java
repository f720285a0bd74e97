package arknn.learn.plus;

import arknn.search.linked.Point;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Grows a {@link ThresholdTree} from the newest rows within reach. A node is split where the Gini
 * impurity of its eight most uncertain labels falls most, if that is more than chance would give.
 * Splits are found on a sample, so that those labels' counts fit the eight bytes of one long.
 */
final class TreeGrower {

  private static final int MOST_INPUTS = 32;
  private static final int SAMPLE = 255;
  private static final int BINS = 16;
  private static final int LEAST_ROWS = 8;
  private static final int DEEPEST = 24;
  private static final float LEAST_EVIDENCE = 10;
  private static final float LEAST_IN_SAMPLE = 4;
  private static final float GRADED_FAVOUR = 30; // A linear model cannot tell their relevance.
  private static final int ZOOMS = 2;

  private final ThresholdTree tree;
  private final long newest;
  private final int[] inputs;
  private final int width;
  private final float[] table; // The rows' inputs, oldest row first.
  private final Labelset[] labelsets;
  private final int[] ages;
  private final int[] order;
  private final int[] spare;

  private final int[] sample = new int[SAMPLE];
  private final long[] marks = new long[SAMPLE]; // A byte for each watched label; 1 if present.
  private int sampled;
  private long totals;
  private int watched;
  private float impurity;
  private final int[] labelCounts;
  private final long[] labelMarks;
  private final float[] values = new float[SAMPLE];
  private final int[] binSizes = new int[BINS + 2];
  private final long[] binMarks = new long[BINS + 2];
  private float bestGain;
  private float bestThreshold;
  private float bestStep;

  private TreeGrower(
      ThresholdTree tree, Memory memory, int[] inputs, int columnCount, int mostRows) {
    this.tree = tree;
    this.inputs = inputs;
    width = inputs.length;
    newest = memory.rows() - 1;
    int count = width == 0 ? 0 : Math.min(memory.reach(), mostRows);
    ages =
        IntStream.range(0, count)
            .map(i -> count - 1 - i)
            .filter(a -> memory.get(a) != null)
            .toArray();
    order = IntStream.range(0, ages.length).toArray();
    spare = new int[ages.length];
    labelsets = new Labelset[ages.length];
    table = new float[ages.length * width];
    labelCounts = new int[memory.labelNumbers.size()];
    labelMarks = new long[labelCounts.length];
    readRows(memory, columnCount);
  }

  /** The relevance, by column, picks the inputs if there are too many. Words are never inputs. */
  static void grow(
      ThresholdTree tree, Memory memory, Scaler scaler, float[] relevance, int mostRows) {
    int[] inputs =
        IntStream.range(0, relevance.length)
            .filter(column -> !scaler.isWord(column))
            .filter(
                c ->
                    relevance.length <= 2 * MOST_INPUTS
                        || scaler.place(c) != Scaler.SPARSE
                        || relevance[c] > 1)
            .boxed()
            .sorted(
                Comparator.comparingDouble(
                    c -> -relevance[c] * (scaler.isGraded(scaler.place(c)) ? GRADED_FAVOUR : 1)))
            .limit(MOST_INPUTS)
            .mapToInt(c -> scaler.place(c) == Scaler.SPARSE ? ~c : scaler.place(c))
            .toArray();
    TreeGrower grower = new TreeGrower(tree, memory, inputs, scaler.columnCount(), mostRows);
    tree.clear();
    grower.grow(0, 0, grower.order.length, 0);
  }

  private void readRows(Memory memory, int columnCount) {
    byte[] positions = new byte[width == 0 ? 0 : columnCount];
    for (int i = 0; i < width; i++) {
      if (inputs[i] < 0) {
        positions[~inputs[i]] = (byte) (i + 1);
      }
    }
    Point x = new Point();
    for (int row = 0; row < ages.length; row++) {
      labelsets[row] = memory.labelset(ages[row]);
      memory.window.read(ages[row], x);
      for (int i = 0; i < width; i++) {
        table[row * width + i] = inputs[i] < 0 ? 0 : x.dense[inputs[i]];
      }
      for (int p = 0; p < x.size; p++) {
        if (positions[x.columns[p]] > 0) {
          table[row * width + positions[x.columns[p]] - 1] = x.values[p];
        }
      }
    }
  }

  private void grow(int node, int from, int to, int depth) {
    int input = to - from < LEAST_ROWS || depth == DEEPEST ? -1 : bestInput(from, to);
    if (input < 0) {
      int leaf = tree.makeLeaf(node);
      for (int i = Math.max(from, to - ThresholdTree.LEAF_ROWS); i < to; i++) {
        tree.enter(leaf, newest - ages[order[i]]);
      }
      return;
    }
    int middle = from;
    int high = 0;
    for (int i = from; i < to; i++) {
      int row = order[i];
      int isHigh = table[row * width + input] > bestThreshold ? 1 : 0;
      order[middle] = row;
      spare[high] = row;
      middle += 1 - isHigh;
      high += isHigh;
    }
    System.arraycopy(spare, 0, order, middle, high);
    int first = tree.split(node, inputs[input], bestThreshold);
    grow(first, from, middle, depth + 1);
    grow(first + 1, middle, to, depth + 1);
  }

  /** The input to split on at {@link #bestThreshold}, or -1. */
  private int bestInput(int from, int to) {
    drawSample(from, to);
    watchLabels();
    // One label's gain over its variance is a chi-squared statistic; several labels' are pooled.
    bestGain =
        (to - from > SAMPLE ? LEAST_IN_SAMPLE : LEAST_EVIDENCE)
            * impurity
            / Curves.sqrt(Math.max(1, watched - 1));
    int best = -1;
    for (int input = 0; watched > 0 && input < width; input++) {
      read(input);
      float lowest = values[0];
      float highest = values[0];
      for (int i = 1; i < sampled; i++) {
        lowest = values[i] < lowest ? values[i] : lowest;
        highest = values[i] > highest ? values[i] : highest;
      }
      best = highest - lowest > 1e-6f && improves(lowest, highest) ? input : best;
    }
    if (best >= 0) {
      read(best);
      for (int zoom = 0; zoom < ZOOMS; zoom++) {
        improves(bestThreshold - bestStep, bestThreshold + bestStep);
      }
      centreThreshold();
    }
    return best;
  }

  private void read(int input) {
    for (int i = 0; i < sampled; i++) {
      values[i] = table[sample[i] * width + input];
    }
  }

  /** Rows of the commonest labelset get at most half the sample, if the others can fill it. */
  private void drawSample(int from, int to) {
    sampled = 0;
    if (to - from <= SAMPLE) {
      sampled = to - from;
      System.arraycopy(order, from, sample, 0, sampled);
      return;
    }
    long commonest = 0;
    for (int i = from, lead = 0; i < to; i++) {
      long key = labelsets[order[i]].key;
      commonest = lead == 0 ? key : commonest;
      lead += key == commonest ? 1 : -1;
    }
    int others = 0;
    int end = spare.length;
    for (int i = from; i < to; i++) {
      spare[labelsets[order[i]].key == commonest ? --end : others++] = order[i];
    }
    int ofOthers = Math.min(others, Math.max(SAMPLE / 2, SAMPLE * others / (to - from)));
    drawEvenly(0, others, ofOthers);
    drawEvenly(end, spare.length - end, Math.min(spare.length - end, SAMPLE - ofOthers));
  }

  private void drawEvenly(int from, int available, int count) {
    for (int i = 0; i < count; i++) {
      sample[sampled++] = spare[from + i * available / count];
    }
  }

  /** Gives each of the sample's most uncertain labels a byte in the marks. */
  private void watchLabels() {
    long[] ranked = new long[Long.BYTES + 1];
    for (int i = 0; i < sampled; i++) {
      for (int label : labelsets[sample[i]].members) {
        labelCounts[label]++;
      }
    }
    for (int i = 0; i < sampled; i++) {
      for (int label : labelsets[sample[i]].members) {
        long key = ((long) labelCounts[label] * (sampled - labelCounts[label])) << 32 | label;
        labelCounts[label] = 0;
        int at = Long.BYTES;
        for (; key >>> 32 > 0 && at > 0 && ranked[at - 1] < key; at--) {
          ranked[at] = ranked[at - 1];
        }
        ranked[at] = key;
      }
    }
    impurity = 0;
    for (watched = 0; watched < Long.BYTES && ranked[watched] > 0; watched++) {
      labelMarks[(int) ranked[watched]] = 1L << (Byte.SIZE * watched);
      impurity += (ranked[watched] >>> 32) / (float) (sampled * sampled);
    }
    totals = 0;
    for (int i = 0; i < sampled; i++) {
      marks[i] = 0;
      for (int label : labelsets[sample[i]].members) {
        marks[i] += labelMarks[label];
      }
      totals += marks[i];
    }
    for (int i = 0; i < watched; i++) {
      labelMarks[(int) ranked[i]] = 0;
    }
  }

  /** Tries evenly spaced thresholds on the values, and returns whether one is the best so far. */
  private boolean improves(float lowest, float highest) {
    float step = (highest - lowest) / BINS;
    float perStep = 1 / step;
    Arrays.fill(binSizes, 0);
    Arrays.fill(binMarks, 0);
    for (int i = 0; i < sampled; i++) {
      int bin = Math.max(0, Math.min(BINS - 1, (int) ((values[i] - lowest) * perStep)));
      binSizes[bin]++;
      binMarks[bin] += marks[i];
    }
    boolean improved = false;
    int low = 0;
    long lowMarks = 0;
    for (int bin = 0; bin < BINS - 1; bin++) {
      low += binSizes[bin];
      lowMarks += binMarks[bin];
      float gain = binSizes[bin] == 0 || low == sampled ? 0 : gain(low, lowMarks);
      if (gain > bestGain) {
        bestGain = gain;
        bestThreshold = lowest + (bin + 1) * step;
        bestStep = step;
        improved = true;
      }
    }
    return improved;
  }

  /** By how much the labels' squared errors fall if {@code low} rows are split off. */
  private float gain(int low, long lowMarks) {
    long squares = 0;
    for (int shift = 0; shift < Byte.SIZE * watched; shift += Byte.SIZE) {
      long excess = (lowMarks >>> shift & 255) * sampled - (totals >>> shift & 255) * low;
      squares += excess * excess;
    }
    return squares / (float) (sampled * low * (sampled - low));
  }

  /** Moves the threshold to the middle of the gap that it lies in. */
  private void centreThreshold() {
    float below = -Float.MAX_VALUE;
    float above = Float.MAX_VALUE;
    for (int i = 0; i < sampled; i++) {
      below = values[i] < bestThreshold && values[i] > below ? values[i] : below;
      above = values[i] >= bestThreshold && values[i] < above ? values[i] : above;
    }
    bestThreshold = (below + above) / 2;
  }
}

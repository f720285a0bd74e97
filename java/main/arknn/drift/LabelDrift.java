package arknn.drift;

import arknn.data.BadInputException;
import arknn.data.Bits;
import arknn.data.Labels;
import arknn.data.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The base of the drifts that work on labels or classes: it counts the rows of each. */
abstract class LabelDrift implements Drift {
  private static final int MOST_DRAWS = 100;

  private long[] counts = {};
  private long rows;
  private Object lastDrawn;

  @Override
  public void observe(Row row) {
    long[] present = row.labels().present();
    for (int label = Bits.next(present, 0); label >= 0; label = Bits.next(present, label + 1)) {
      if (label >= counts.length) {
        counts = Arrays.copyOf(counts, 2 * label + 1);
      }
      counts[label]++;
    }
    rows++;
  }

  /** The labels that a row has had, of which there must be two. */
  final List<Integer> seenLabels() {
    List<Integer> seen = new ArrayList<>();
    for (int label = 0; label < counts.length; label++) {
      if (counts[label] > 0) {
        seen.add(label);
      }
    }
    if (seen.size() < 2) {
      throw new BadInputException(
          "this drift needs two labels or classes, but the %d rows before it have %d; place it"
                  .formatted(rows, seen.size())
              + " later, or shuffle the rows");
    }
    return seen;
  }

  final double frequency(int label) {
    return counts[label] / (double) rows;
  }

  /** Draws until the result is not the same as last time, as it easily is with few labels. */
  final <T> T anew(Supplier<T> draw) {
    T drawn = draw.get();
    for (int tries = 0; tries < MOST_DRAWS && drawn.equals(lastDrawn); tries++) {
      drawn = draw.get();
    }
    lastDrawn = drawn;
    return drawn;
  }

  /** The row with these sets of labels, which may reach past its own. */
  static Row relabelled(Row row, int labelBound, long[] present, long[] missing) {
    int count = Math.max(labelBound, row.labels().count());
    return new Row(row.features(), new Labels(count, present, missing), row.weight(), row.cells());
  }

  /** An empty set that holds the row's labels, and any below the bound. */
  static long[] emptySet(Row row, int labelBound) {
    return new long[Bits.words(Math.max(labelBound, row.labels().count()))];
  }
}

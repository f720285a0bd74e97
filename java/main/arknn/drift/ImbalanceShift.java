package arknn.drift;

import arknn.data.Bits;
import arknn.data.Row;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Some labels or classes become rare, because most of the rows that have them are left out. */
public final class ImbalanceShift extends LabelDrift {
  private static final double MOST_ROWS_AFFECTED = 0.5;

  private final double keptShare;

  /** That share of the rows with such a label is kept. */
  public ImbalanceShift(double keptShare) {
    this.keptShare = keptShare;
  }

  @Override
  public Concept next(Random random) {
    BitSet thinned = anew(() -> choose(random));
    return row -> hasAny(row, thinned) && random.nextDouble() >= keptShare ? null : row;
  }

  /** One label, and as many more as leave half of the rows untouched. */
  private BitSet choose(Random random) {
    List<Integer> labels = seenLabels();
    Collections.shuffle(labels, random);
    BitSet chosen = new BitSet();
    double affected = 0;
    for (int label : labels) {
      boolean fits = affected + frequency(label) <= MOST_ROWS_AFFECTED;
      if (fits || (chosen.isEmpty() && frequency(label) < 1)) {
        chosen.set(label);
        affected += frequency(label);
      }
    }
    return chosen;
  }

  private static boolean hasAny(Row row, BitSet labels) {
    long[] present = row.labels().present();
    for (int label = Bits.next(present, 0); label >= 0; label = Bits.next(present, label + 1)) {
      if (labels.get(label)) {
        return true;
      }
    }
    return false;
  }
}

package arknn.drift;

import arknn.data.Bits;
import arknn.data.Labels;
import arknn.data.Row;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Labels are paired off. If the second of a pair was on most recent rows that had the first, it is
 * now on none of them; otherwise it is now on all of them.
 */
public final class DependenceChange extends LabelDrift {
  private static final int RECENT_ROWS = 1000;

  private record Partner(int label, boolean joins) {}

  private final double share;
  private final ArrayDeque<Labels> recent = new ArrayDeque<>();

  /** That share of the labels so far takes part. */
  public DependenceChange(double share) {
    this.share = share;
  }

  @Override
  public void observe(Row row) {
    super.observe(row);
    if (recent.size() == RECENT_ROWS) {
      recent.removeFirst();
    }
    recent.addLast(row.labels());
  }

  @Override
  public Concept next(Random random) {
    List<Integer> seen = seenLabels();
    Map<Integer, Partner> partners = anew(() -> pairs(Permutation.someOf(seen, share, random)));
    int bound = seen.get(seen.size() - 1) + 1;
    return row -> row.labels().isUnknown() ? row : paired(row, partners, bound);
  }

  private Map<Integer, Partner> pairs(List<Integer> labels) {
    Map<Integer, Partner> partners = new HashMap<>();
    for (int i = 0; i + 1 < labels.size(); i += 2) {
      int lead = 0;
      for (Labels row : recent) {
        lead += !row.has(labels.get(i)) ? 0 : row.has(labels.get(i + 1)) ? 1 : -1;
      }
      partners.put(labels.get(i), new Partner(labels.get(i + 1), lead <= 0));
    }
    return partners;
  }

  private static Row paired(Row row, Map<Integer, Partner> partners, int bound) {
    Labels labels = row.labels();
    long[] had = labels.present();
    long[] present = emptySet(row, bound);
    long[] missing = emptySet(row, bound);
    for (int word = 0; word < had.length; word++) {
      present[word] = had[word];
      missing[word] = labels.missingWord(word);
    }
    for (int label = Bits.next(had, 0); label >= 0; label = Bits.next(had, label + 1)) {
      Partner partner = partners.get(label);
      if (partner != null && labels.isKnown(partner.label)) {
        Bits.set(present, partner.label, partner.joins);
      }
    }
    return relabelled(row, bound, present, missing);
  }
}

package arknn.learn.plus;

import java.util.Arrays;

/** How many of the rows within reach have each label, each labelset and each number of labels. */
final class Census {
  private static final float UNSEEN = 0.3f;

  private int rows;
  private int memberships;
  private int[] having = {};
  private int[] lacking = {};
  private float[] logCounts = {};
  private final Labelset[] recent = new Labelset[1 << 10];
  private int completeRows;
  private int[] sizeCounts = {};
  private Numbering labelsets = new Numbering();
  private int[] labelsetCounts = {};

  void widen(int labelCount) {
    if (labelCount > having.length) {
      int old = having.length;
      having = Arrays.copyOf(having, labelCount + labelCount / 2);
      lacking = Arrays.copyOf(lacking, having.length);
      logCounts = Arrays.copyOf(logCounts, having.length);
      Arrays.fill(logCounts, old, having.length, Curves.log(UNSEEN));
    }
  }

  /** Counts a row that comes (1) or goes (-1). */
  void count(Labelset labelset, int change) {
    rows += change;
    memberships += change * labelset.members.length;
    for (int label : labelset.members) {
      having[label] += change;
      logCounts[label] = Curves.log(having[label] + UNSEEN);
    }
    for (int label : labelset.unknown) {
      lacking[label] += change;
    }
    if (labelset.complete) {
      completeRows += change;
      sizeCounts = added(sizeCounts, labelset.members.length, change);
      labelsetCounts = added(labelsetCounts, labelsets.add(labelset.key), change);
      if (labelsets.size() > 2 * completeRows + 64) {
        dropUnusedLabelsets();
      }
    }
  }

  private static int[] added(int[] counts, int at, int change) {
    int[] roomy = at < counts.length ? counts : Arrays.copyOf(counts, 2 * at + 4);
    roomy[at] += change;
    return roomy;
  }

  private void dropUnusedLabelsets() {
    Numbering old = labelsets;
    int[] oldCounts = labelsetCounts;
    labelsets = new Numbering();
    labelsetCounts = new int[oldCounts.length];
    for (int number = 0; number < old.size(); number++) {
      if (oldCounts[number] > 0) {
        labelsetCounts[labelsets.add(old.key(number))] = oldCounts[number];
      }
    }
  }

  /**
   * One object for equal sets, as far as a small cache knows them. Only its numbers may be used.
   */
  Labelset shared(Labelset labelset) {
    int at = (int) (labelset.key >>> 32) & (recent.length - 1);
    if (!labelset.complete) {
      return labelset;
    } else if (recent[at] == null || recent[at].key != labelset.key) {
      recent[at] = labelset;
    }
    return recent[at];
  }

  int rows() {
    return rows;
  }

  float labelsPerRow() {
    return memberships / (rows + 1f);
  }

  float share(int label) {
    return (having[label] + UNSEEN) / (rows - lacking[label] + 1);
  }

  /** The logit of a label's share. */
  float prior(int label) {
    return logCounts[label] - Curves.log(rows - lacking[label] - having[label] + 1 - UNSEEN);
  }

  float logCount(int label) {
    return logCounts[label];
  }

  int labelsetCount(long key) {
    int number = labelsets.find(key);
    return number == Numbering.ABSENT ? 0 : labelsetCounts[number];
  }

  float logLabelsetCount(long key) {
    return Curves.log(labelsetCount(key) + UNSEEN);
  }

  float logSizeShare(int size) {
    int count = size < sizeCounts.length ? sizeCounts[size] : 0;
    return Curves.log((count + UNSEEN) / (completeRows + UNSEEN));
  }
}

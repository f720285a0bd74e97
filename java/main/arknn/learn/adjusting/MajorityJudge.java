package arknn.learn.adjusting;

import arknn.data.Bits;
import arknn.learn.LabelCounts;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.NeighbourOrder;

/** Replays the plain vote of the k nearest rows. */
final class MajorityJudge implements AdjustingWindow.Judge {
  /** Up to this many voters are counted for 64 labels at once. */
  private static final int FEW = 8;

  private final DistanceWindow rows;
  private final int k;
  private final RowScore score;
  private final int labelCount;
  private final int words;
  private final LabelCounts counts;

  MajorityJudge(DistanceWindow rows, int k, RowScore score, int labelCount) {
    this.rows = rows;
    this.k = k;
    this.score = score;
    this.labelCount = labelCount;
    words = Bits.words(labelCount);
    counts = new LabelCounts(labelCount);
  }

  @Override
  public double score(NeighbourOrder neighbours, int position) {
    int voters = Math.min(k, neighbours.size());
    if (voters > FEW) {
      counts.poll(rows, neighbours, k);
      return score.of(counts.majority(), rows.row(position).labels().present(), labelCount);
    }
    int both = 0;
    int wrong = 0;
    int present = 0;
    for (int word = 0; word < words; word++) {
      long predicted = majority(neighbours, voters, word);
      long truth = rows.labelsIn(rows.slot(position), word);
      both += Long.bitCount(predicted & truth);
      wrong += Long.bitCount(predicted ^ truth);
      present += Long.bitCount(truth);
    }
    return score.of(both, wrong, present, labelCount);
  }

  private long majority(NeighbourOrder neighbours, int voters, int word) {
    // The labels that at least so many voters have.
    long one = 0;
    long two = 0;
    long three = 0;
    long four = 0;
    for (int rank = 0; rank < voters; rank++) {
      long labels = rows.labelsIn(rows.slot(neighbours.position(rank)), word);
      four |= three & labels;
      three |= two & labels;
      two |= one & labels;
      one |= labels;
    }
    return voters > 6 ? four : voters > 4 ? three : voters > 2 ? two : one;
  }
}

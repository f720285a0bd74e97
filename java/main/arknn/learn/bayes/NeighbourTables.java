package arknn.learn.bayes;

import arknn.data.Bits;
import arknn.learn.LabelCounts;
import java.util.Arrays;

/** ML-kNN's statistics: how many rows have each label, and with how many of their neighbours. */
final class NeighbourTables {
  private final int labelCount;
  private final int[] present;
  private int rows;

  // At [c][2 label + b], the rows whose label is b and of whose neighbours c have it. Level 0 is
  // kept less the rows whose label is b, so that a row costs nothing for labels far from it.
  private int[][] cells;

  NeighbourTables(int labelCount) {
    this.labelCount = labelCount;
    present = new int[labelCount];
    cells = new int[1][2 * labelCount];
  }

  /** Counts a row in, or out with a {@code sign} of -1. */
  void countRow(long[] labelset, int sign) {
    rows += sign;
    for (int label = Bits.next(labelset, 0); label >= 0; label = Bits.next(labelset, label + 1)) {
      present[label] += sign;
    }
  }

  /** Counts a row's neighbours in, or out with a {@code sign} of -1. */
  void countNeighbours(long[] labelset, LabelCounts neighbours, int sign) {
    while (cells.length <= neighbours.voters()) {
      cells = Arrays.copyOf(cells, cells.length + 1);
      cells[cells.length - 1] = new int[2 * labelCount];
    }
    long[] held = neighbours.held();
    for (int word = 0; word < held.length; word++) {
      for (long rest = held[word]; rest != 0; rest &= rest - 1) {
        int label = 64 * word + Long.numberOfTrailingZeros(rest);
        int cell = 2 * label + (int) (labelset[word] >>> label & 1);
        cells[0][cell] -= sign;
        cells[neighbours.of(label)][cell] += sign;
      }
    }
  }

  /**
   * Prior times likelihood that the label is {@code value}, given the {@code count} of neighbours
   * that have it: both with add-one smoothing, and cleared of fractions.
   *
   * @param k the number of neighbours that each stored row has
   */
  long belief(int label, int value, int count, int k) {
    long same = value == 1 ? present[label] : rows - present[label];
    long alike = count < cells.length ? cells[count][2 * label + value] : 0;
    alike += count == 0 ? same : 0;
    return (1 + same) * (1 + alike) * (k + 1 + rows - same);
  }
}

package arknn.learn.adjusting;

import arknn.data.Bits;
import arknn.data.Row;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.NeighbourOrder;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * The rows of a window as voters that have a switch for each label. A label's voters are the k
 * nearest rows whose switch for it is on.
 *
 * <p>Labels are polled 64 at a time: three words hold, bit by bit, how many voters each still
 * needs. Only a label on which its voters disagree is counted singly.
 */
final class LabelSwitches {
  private final DistanceWindow rows;
  private final int labelCount;
  private final int words;
  private long[] switches = {}; // By slot, then word.
  private int[] weights = {};
  private boolean weighted;

  // The last poll: for each rank, the labels on which the row voted yes, voted no, and was asked.
  private long[] ayes = {};
  private long[] noes = {};
  private long[] reached = {};
  private int[] votes = {};
  private int depth;
  private long anyAye;
  private long anyNo;

  LabelSwitches(DistanceWindow rows, int labelCount) {
    this.rows = rows;
    this.labelCount = labelCount;
    words = Bits.words(labelCount);
  }

  /** Takes in a new row, with every switch on. */
  void enrol(int slot, Row row) {
    if (weights.length < rows.capacity()) {
      weights = Arrays.copyOf(weights, rows.capacity());
      switches = Arrays.copyOf(switches, weights.length * words);
    }
    weights[slot] = (int) row.weight();
    weighted |= weights[slot] != 1;
    Arrays.fill(switches, slot * words, (slot + 1) * words, -1);
  }

  private long allLabels(int word) {
    return 64 * (word + 1) <= labelCount ? -1 : (1L << labelCount) - 1;
  }

  /** Collects the votes on a word's labels, whose k is {@code 1 + 2 twos + 4 fours}. */
  void poll(NeighbourOrder neighbours, int word, long twos, long fours) {
    poll(neighbours, word, twos, fours, 0, 0);
  }

  /** Stops early once a {@code watched} label has all its voters, and all miss the truth. */
  private long poll(
      NeighbourOrder neighbours, int word, long twos, long fours, long truth, long watched) {
    long need1 = allLabels(word);
    long need2 = twos & need1;
    long need4 = fours & need1;
    long aye = 0;
    long no = 0;
    int rank = 0;
    for (int size = neighbours.size(); rank < size && (need1 | need2 | need4) != 0; rank++) {
      if (rank == votes.length) {
        ayes = Arrays.copyOf(ayes, 2 * rank + 16);
        noes = Arrays.copyOf(noes, ayes.length);
        reached = Arrays.copyOf(reached, ayes.length);
        votes = Arrays.copyOf(votes, ayes.length);
      }
      int slot = rows.slot(neighbours.position(rank));
      reached[rank] = need1 | need2 | need4;
      long voting = switches[slot * words + word] & reached[rank];
      long borrow = voting & ~need1;
      need4 ^= borrow & ~need2;
      need2 ^= borrow;
      need1 ^= voting;
      ayes[rank] = voting & rows.labelsIn(slot, word);
      noes[rank] = voting & ~ayes[rank];
      votes[rank] = weights[slot];
      aye |= ayes[rank];
      no |= noes[rank];
      long lost = watched & ~(need1 | need2 | need4 | (aye & truth) | (no & ~truth));
      if (lost != 0) {
        return lost;
      }
    }
    depth = rank;
    anyAye = aye;
    anyNo = no;
    return 0;
  }

  /** How many ranks the last poll reached. */
  int depth() {
    return depth;
  }

  /** The labels on which the row of a rank voted in the last poll. */
  long votedOn(int rank) {
    return ayes[rank] | noes[rank];
  }

  /** The labels that got a vote in favour in the last poll. */
  long favoured() {
    return anyAye;
  }

  /** The share of the weight in favour of a {@link #favoured} label. */
  double share(int bit) {
    long favour = 0;
    long total = 0;
    for (int rank = 0; rank < depth; rank++) {
      favour += (ayes[rank] >>> bit & 1) * votes[rank];
      total += (votedOn(rank) >>> bit & 1) * votes[rank];
    }
    return favour / (double) total;
  }

  /** All ones if at least half of the weight is in favour of a label, else 0. */
  private long carries(int bit) {
    long margin = 0;
    for (int rank = 0; rank < depth; rank++) {
      margin += ((ayes[rank] >>> bit & 1) - (noes[rank] >>> bit & 1)) * votes[rank];
    }
    return ~margin >> 63;
  }

  /**
   * Some of the labels on which a poll would miss the truth: all of them, or with {@code any} at
   * least one if there is one.
   */
  long misses(NeighbourOrder neighbours, int word, long twos, long fours, long truth, boolean any) {
    if (!weighted) {
      // Among equal voters a label is settled by the first side to have (k + 1) / 2 of them. Each
      // side counts down from one less, in two bits, and wins when it goes below 0.
      long open = allLabels(word);
      long lost = 0;
      long right1 = twos;
      long right2 = fours;
      long wrong1 = twos;
      long wrong2 = fours;
      for (int rank = 0, size = neighbours.size(); rank < size; rank++) {
        int slot = rows.slot(neighbours.position(rank));
        long voting = switches[slot * words + word] & open;
        long wrong = voting & (rows.labelsIn(slot, word) ^ truth);
        long right = voting ^ wrong;
        lost |= wrong & ~(wrong1 | wrong2);
        open &= ~(lost | (right & ~(right1 | right2)));
        if (open == 0 || (any && lost != 0)) {
          return lost;
        }
        wrong2 ^= wrong & ~wrong1;
        wrong1 ^= wrong;
        right2 ^= right & ~right1;
        right1 ^= right;
      }
    }
    long lostAtOnce = poll(neighbours, word, twos, fours, truth, any ? allLabels(word) : 0);
    if (lostAtOnce != 0) {
      return lostAtOnce;
    }
    long split = anyAye & anyNo;
    long missed = (anyAye ^ truth) & ~split;
    for (; split != 0 && !(any && missed != 0); split &= split - 1) {
      missed |= Long.lowestOneBit(split) & (carries(Long.numberOfTrailingZeros(split)) ^ truth);
    }
    return missed;
  }

  /**
   * Turns the switches of a row that the last poll reached: on where it agrees with the truth, and
   * else off. Returns the number of labels on which it voted wrongly.
   */
  int correct(int rank, int position, int word, long truth) {
    int at = rows.slot(position) * words + word;
    long differing = rows.labelsIn(rows.slot(position), word) ^ truth;
    switches[at] = (switches[at] & ~reached[rank]) | (reached[rank] & ~differing);
    return Long.bitCount(votedOn(rank) & differing);
  }

  /** When loading, the rows must have been loaded. */
  void persist(Archive archive) {
    for (int position = 0; position < rows.size(); position++) {
      int slot = rows.slot(position);
      if (archive.isLoading()) {
        enrol(slot, rows.row(position));
      }
      for (int at = slot * words; at < (slot + 1) * words; at++) {
        switches[at] = archive.int64(switches[at]);
      }
    }
  }
}

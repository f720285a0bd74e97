package arknn.learn.plus;

import arknn.search.linked.Neighbours;
import java.util.Arrays;

/** The votes of stored rows for their labels, in several polls; each poll's votes add up to 1. */
final class Ballot {
  /** The k nearest rows, by their similarity and their place between the furthest and nearest. */
  static final int BROAD = 0;

  /** The same, by a high power of their place. */
  static final int SHARP = 1;

  static final int SHORT_TERM = 2;
  static final int MEDIUM_TERM = 3;

  /** The newest rows in the tree's leaf. */
  static final int LEAF = 4;

  private static final int POLLS = 5;
  private static final float NOMINATION = 5;
  private static final float FAINT = 0.003f;
  private static final float NEXT_RANK = 0.5f;
  private static final float LEAST_PLACE = 0.25f;

  /** In many dimensions some rows are near to everything, and their nearness says less. */
  private static final float CROWDING_DISCOUNT = 0.5f;

  /** The k nearest rows' labelsets, and their broad votes. */
  Labelset[] labelsets = {};

  float[] broad = {};
  float[] sharp = {};
  int size;

  /** The similarity of the nearest row; 0 if there is none. */
  float closeness;

  /** How many rows voted in the leaf. */
  int leafSize;

  private final Memory memory;
  private float[] votes = {};
  private final float[] totals = new float[POLLS];
  private boolean[] isVoted = {};
  private int[] voted = {};
  private int votedCount;

  @SuppressWarnings(
      "UnusedVariable") // It keeps the loop that only reads from being optimised away.
  private int fetched;

  Ballot(Memory memory) {
    this.memory = memory;
  }

  void widen(int labelCount) {
    if (labelCount > isVoted.length) {
      isVoted = Arrays.copyOf(isVoted, labelCount + labelCount / 2);
      voted = Arrays.copyOf(voted, isVoted.length + 1);
      votes = Arrays.copyOf(votes, POLLS * isVoted.length);
    }
  }

  void clear() {
    for (int i = 0; i < votedCount; i++) {
      isVoted[voted[i]] = false;
      for (int poll = 0; poll < POLLS; poll++) {
        votes[POLLS * voted[i] + poll] = 0;
      }
    }
    votedCount = 0;
    Arrays.fill(totals, 1e-20f);
    size = 0;
    leafSize = 0;
    closeness = 0;
  }

  /** Polls the neighbours that the window last found. */
  void pollNeighbours() {
    pollNearest(memory.search.longTerm());
    pollByRank(memory.search.shortTerm(), SHORT_TERM);
    pollByRank(memory.search.mediumTerm(), MEDIUM_TERM);
  }

  private void pollNearest(Neighbours neighbours) {
    size = neighbours.size();
    if (size == 0) {
      return;
    }
    if (labelsets.length < size) {
      labelsets = new Labelset[2 * size];
      broad = new float[2 * size];
      sharp = new float[2 * size];
    }
    closeness = neighbours.similarity(0);
    float nearest = -1;
    float furthest = 1;
    for (int rank = 0; rank < size; rank++) {
      float crowding = memory.window.crowding(neighbours.age(rank));
      float nearness = neighbours.similarity(rank) - CROWDING_DISCOUNT * crowding;
      sharp[rank] = nearness;
      nearest = Math.max(nearest, nearness);
      furthest = Math.min(furthest, nearness);
    }
    furthest -= 1e-6f; // The margin makes equals all count as nearest.
    float perSpan = 1 / (nearest - furthest);
    float loudest = 0;
    for (int rank = 0; rank < size; rank++) {
      float weight = memory.weight(neighbours.age(rank));
      float similarity = neighbours.similarity(rank);
      float place = (sharp[rank] - furthest) * perSpan;
      float fourth = (place * place) * (place * place);
      labelsets[rank] = memory.labelset(neighbours.age(rank));
      broad[rank] = weight * similarity * similarity * (LEAST_PLACE + place);
      sharp[rank] = weight * (fourth * fourth + 1e-9f);
      loudest = Math.max(loudest, sharp[rank]);
    }
    // A loop that only reads the labelsets lets their cache misses overlap.
    for (int rank = 0; rank < size; rank++) {
      fetched += labelsets[rank].members.length;
    }
    for (int rank = 0; rank < size; rank++) {
      cast(BROAD, labelsets[rank], broad[rank]);
      if (sharp[rank] > FAINT * loudest) {
        cast(SHARP, labelsets[rank], sharp[rank]);
      }
    }
    for (int rank = 0; rank < size; rank++) {
      broad[rank] /= totals[BROAD];
      sharp[rank] /= totals[SHARP];
    }
  }

  private void pollByRank(Neighbours neighbours, int poll) {
    float vote = 1;
    for (int rank = 0; rank < neighbours.size(); rank++, vote *= NEXT_RANK) {
      int age = neighbours.age(rank);
      cast(poll, memory.labelset(age), vote * memory.weight(age));
    }
  }

  void castInLeaf(int age) {
    Labelset labelset = memory.labelset(age);
    if (labelset != null) {
      cast(LEAF, labelset, memory.weight(age));
      leafSize++;
    }
  }

  private void cast(int poll, Labelset labelset, float vote) {
    totals[poll] += vote;
    for (int label : labelset.members) {
      add(poll, label, vote);
    }
    for (int i = 0; !labelset.complete && i < labelset.unknown.length; i++) {
      add(poll, labelset.unknown[i], vote * memory.census.share(labelset.unknown[i]));
    }
  }

  private void add(int poll, int label, float vote) {
    voted[votedCount] = label;
    votedCount += isVoted[label] ? 0 : 1;
    isVoted[label] = true;
    votes[POLLS * label + poll] += vote;
  }

  /** A label's share of a poll. */
  float share(int poll, int label) {
    return votes[POLLS * label + poll] / totals[poll];
  }

  void nominate(Question question) {
    for (int i = 0; i < votedCount; i++) {
      int label = voted[i];
      float shares =
          share(BROAD, label)
              + share(SHARP, label)
              + 0.3f * (share(SHORT_TERM, label) + share(LEAF, label));
      question.nominate(label, NOMINATION * Curves.sqrt(shares));
    }
  }
}

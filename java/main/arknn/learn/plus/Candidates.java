package arknn.learn.plus;

/**
 * The labelsets worth weighing for one row: its likeliest few labels, one more at a time, and the
 * sets of stored rows. Number 0 stands for all the sets that are not listed.
 */
final class Candidates {
  static final int UNLISTED = 0;

  /** How many labels fewer and more than the expected number are tried. */
  private static final int FEWER = 3;

  private static final int MORE = 14;
  private static final float LEAST_OF_BEST = 0.1f;

  /** The likeliest labels, in order. */
  final int[] ranked;

  int count;

  /** Those from 1 up to this are the first labels of {@link #ranked}, in growing number. */
  int leadingEnd;

  /** The expected number of labels. */
  float expected;

  Labelset[] stored = {}; // Null for the leading sets.
  long[] keys = {};
  int[] sizes = {};
  float[] masses = {}; // The sum of the members' probabilities.
  float[] logChances = {}; // If labels were independent.

  private final float[] logits;
  private final float[] probabilities;

  Candidates(int labelCount, LabelModel labels) {
    ranked = new int[labelCount];
    logits = labels.logits;
    probabilities = labels.probabilities;
  }

  /** Lists the leading sets, and leaves room for {@code offers} more. */
  void start(int offers) {
    int room = FEWER + MORE + 3 + offers;
    if (keys.length < room) {
      stored = new Labelset[room];
      keys = new long[room];
      sizes = new int[room];
      masses = new float[room];
      logChances = new float[room];
    }
    float sum = 0;
    float best = 0;
    double none = 1;
    float logChance = 0;
    for (int label = 0; label < ranked.length; label++) {
      float p = probabilities[label];
      sum += p;
      best = p > best ? p : best;
      none *= 1 - p;
      if (none < 1e-20) {
        logChance += Curves.log((float) none);
        none = 1;
      }
    }
    expected = sum;
    logChance += Curves.log((float) none);
    count = 1;
    append(0, 0, 0, logChance);
    long key = 0;
    float mass = 0;
    int length = rank(LEAST_OF_BEST * best, Math.min(ranked.length, (int) sum + MORE));
    for (int size = 1; size <= length; size++) {
      int label = ranked[size - 1];
      key += Labelset.key(label);
      mass += probabilities[label];
      logChance += logits[label];
      if (size >= Math.min(length, (int) sum) - FEWER) {
        append(key, size, mass, logChance);
      }
    }
    leadingEnd = count;
  }

  private int rank(float least, int most) {
    int length = 0;
    for (int label = 0; label < ranked.length; label++) {
      float p = probabilities[label];
      if (p > least) {
        int at = length < most ? length++ : most - 1;
        for (; at > 0 && probabilities[ranked[at - 1]] < p; at--) {
          ranked[at] = ranked[at - 1];
        }
        ranked[at] = label;
        least = length == most ? probabilities[ranked[most - 1]] : least;
      }
    }
    return length;
  }

  private int append(long key, int size, float mass, float logChance) {
    keys[count] = key;
    sizes[count] = size;
    masses[count] = mass;
    logChances[count] = logChance;
    return count++;
  }

  /** Lists a stored row's set, unless it is there already; returns its number. */
  int offer(Labelset labelset) {
    int found = find(labelset);
    if (found != UNLISTED) {
      return found;
    }
    float mass = 0;
    float logChance = logChances[1];
    for (int label : labelset.members) {
      mass += probabilities[label];
      logChance += logits[label];
    }
    stored[count] = labelset;
    return append(labelset.key, labelset.members.length, mass, logChance);
  }

  int find(Labelset labelset) {
    for (int c = 1; c < count; c++) {
      if (keys[c] == labelset.key) {
        return c;
      }
    }
    return UNLISTED;
  }

  /** A label's place in the largest leading set; past its end, if it is not there. */
  int rankOf(int label) {
    int rank = 0;
    while (rank < sizes[leadingEnd - 1] && ranked[rank] != label) {
      rank++;
    }
    return rank;
  }

  /** An array whose first {@code sizes[c]} values are the candidate's labels. */
  int[] members(int c) {
    return c < leadingEnd ? ranked : stored[c].members;
  }
}

package arknn.learn.plus;

import arknn.data.Bits;
import java.util.Arrays;

/**
 * The labelsets worth weighing for one row: its likeliest few labels, one more at a time, and those
 * sets of stored rows whose labels are all in question. Number 0 stands for all other sets. A set
 * is held as bits, by its labels' positions in the question.
 */
final class Candidates {
  static final int UNLISTED = 0;

  /** How many labels fewer and more than the expected number are tried. */
  private static final int FEWER = 3;

  private static final int MORE = 14;
  private static final float LEAST_OF_BEST = 0.1f;

  int count;

  /** Those from 1 up to this are the likeliest labels, in growing number. */
  int leadingEnd;

  /** The expected number of labels. */
  float expected;

  long[] keys = {};
  int[] sizes = {};
  float[] masses = {}; // The sum of the members' probabilities.
  float[] logChances = {}; // If labels were independent.

  private final Question question;
  private final Verdict verdict;
  private int[] ranked = {};
  private long[] bits = {};
  private int words;

  Candidates(Question question, Verdict verdict) {
    this.question = question;
    this.verdict = verdict;
  }

  /** Lists the leading sets, and leaves room for {@code offers} more. */
  void start(int offers) {
    makeRoom(FEWER + MORE + 4 + offers);
    float[] probabilities = verdict.probabilities;
    float sum = 0;
    float best = 0;
    double none = 1;
    float logChance = 0;
    for (int i = 0; i < verdict.count; i++) {
      float p = probabilities[i];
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
    int length = rank(LEAST_OF_BEST * best, Math.min(verdict.count, (int) sum + MORE));
    for (int size = 1; size <= length; size++) {
      int position = ranked[size - 1];
      key += Labelset.key(question.labels[position]);
      mass += probabilities[position];
      logChance += verdict.logits[position];
      include(position);
      if (size >= Math.min(length, (int) sum) - FEWER) {
        System.arraycopy(bits, words * count, bits, words * (count + 1), words);
        append(key, size, mass, logChance);
      }
    }
    leadingEnd = count;
  }

  private void makeRoom(int room) {
    if (keys.length < room) {
      keys = new long[room];
      sizes = new int[room];
      masses = new float[room];
      logChances = new float[room];
    }
    words = Bits.words(verdict.count);
    if (bits.length < words * room || ranked.length < verdict.count) {
      bits = new long[words * keys.length];
      ranked = new int[2 * verdict.count];
    }
    Arrays.fill(bits, 0, 3 * words, 0);
  }

  private int rank(float least, int most) {
    float[] probabilities = verdict.probabilities;
    int length = 0;
    for (int i = 0; i < verdict.count; i++) {
      float p = probabilities[i];
      if (p > least) {
        int at = length < most ? length++ : most - 1;
        for (; at > 0 && probabilities[ranked[at - 1]] < p; at--) {
          ranked[at] = ranked[at - 1];
        }
        ranked[at] = i;
        least = length == most ? probabilities[ranked[most - 1]] : least;
      }
    }
    return length;
  }

  /** Puts a label into the set that is to be appended next. */
  private void include(int position) {
    bits[words * count + (position >>> 6)] |= 1L << position;
  }

  private int append(long key, int size, float mass, float logChance) {
    keys[count] = key;
    sizes[count] = size;
    masses[count] = mass;
    logChances[count] = logChance;
    return count++;
  }

  /** Lists a stored row's set if it can, unless it is there already; returns its number. */
  int offer(Labelset labelset) {
    int found = labelset.complete ? find(labelset) : UNLISTED;
    if (found != UNLISTED || !labelset.complete) {
      return found;
    }
    float mass = 0;
    float logChance = logChances[1];
    for (int word = 0; word < words; word++) {
      bits[words * count + word] = 0;
    }
    for (int label : labelset.members) {
      int position = question.position(label);
      if (position == Question.NOT_ASKED) {
        return UNLISTED;
      }
      mass += verdict.probabilities[position];
      logChance += verdict.logits[position];
      include(position);
    }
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

  /** The number of labels that two candidates share. */
  int overlap(int one, int other) {
    int overlap = 0;
    for (int word = 0; word < words; word++) {
      overlap += Long.bitCount(bits[words * one + word] & bits[words * other + word]);
    }
    return overlap;
  }

  /** Marks a candidate's labels as predicted. */
  void predict(int c) {
    for (int word = 0; word < words; word++) {
      for (long rest = bits[words * c + word]; rest != 0; rest &= rest - 1) {
        verdict.predicted[64 * word + Long.numberOfTrailingZeros(rest)] = true;
      }
    }
  }
}

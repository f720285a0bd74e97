package arknn.learn.plus;

import arknn.state.Archive;
import java.util.Arrays;

/**
 * What the labels' own history says about the next row, whatever its features. A label's averages
 * fade only when they are read, so a row costs time for its own labels alone.
 */
final class Trends {
  private static final float FAST_RATE = 0.25f;
  private static final float SLOW_RATE = 0.02f;
  private static final float STAY_RATE = 0.1f;
  private static final float FAST_DECAY = Curves.log(1 - FAST_RATE);
  private static final float SLOW_DECAY = Curves.log(1 - SLOW_RATE);
  private static final int LONGEST_CATCH_UP = 256;
  private static final int NOMINATING_ROWS = 4;
  private static final float NOMINATION = 2;

  // By label, as of the row in which it last occurred.
  private long[] seenAt = {};
  private float[] fast = {};
  private float[] slow = {};
  private float[] starts = {}; // The share of rows that have it after one that has not.
  private float[] stays = {}; // How often the row after one that has it has it too.
  private int[] last = {};
  private long rows;

  void widen(int labelCount) {
    if (labelCount > fast.length) {
      fast = Arrays.copyOf(fast, labelCount + labelCount / 2);
      slow = Arrays.copyOf(slow, fast.length);
      starts = Arrays.copyOf(starts, fast.length);
      stays = Arrays.copyOf(stays, fast.length);
      seenAt = Arrays.copyOf(seenAt, fast.length);
    }
  }

  /** Takes in the stored rows, but for the newest {@code hidden}. */
  void catchUp(Memory memory, int hidden) {
    long end = memory.rows() - hidden;
    for (rows = Math.max(rows, end - LONGEST_CATCH_UP); rows < end; ) {
      Example example = memory.get(memory.rows() - 1 - rows);
      if (example == null) {
        rows++;
      } else {
        learn(example.labelset, memory.census);
      }
    }
  }

  private void learn(Labelset truth, Census census) {
    for (int label : last) {
      stays[label] += STAY_RATE * ((truth.has(label) ? 1 : 0) - stays[label]);
    }
    rows++;
    for (int label : truth.members) {
      boolean isNew = seenAt[label] == 0;
      boolean begins = isNew || seenAt[label] < rows - 1;
      float slowLeft = left(SLOW_DECAY, label);
      fast[label] = fast[label] * left(FAST_DECAY, label) + FAST_RATE;
      slow[label] = slow[label] * slowLeft + SLOW_RATE;
      starts[label] = starts[label] * slowLeft + (begins ? SLOW_RATE : 0);
      stays[label] = isNew ? census.share(label) : Math.max(stays[label], 1e-9f);
      seenAt[label] = rows;
    }
    last = truth.members;
  }

  private float left(float decay, int label) {
    return Curves.exp(decay * (rows - seenAt[label]));
  }

  /** A label's share of the last few rows. */
  float fast(int label) {
    return fast[label] * left(FAST_DECAY, label);
  }

  /** Its share of the last few dozen. */
  float slow(int label) {
    return slow[label] * left(SLOW_DECAY, label);
  }

  /** How often it has followed the value that it had in the last row. */
  float follows(int label) {
    if (seenAt[label] == rows) {
      return stays[label];
    }
    float left = left(SLOW_DECAY, label);
    return Math.min(1, starts[label] * left / (1.001f - Math.min(1, slow[label] * left)));
  }

  static void nominate(Memory memory, int hidden, Question question) {
    for (int age = 0; age < NOMINATING_ROWS; age++) {
      Example example = memory.get(hidden + age);
      for (int i = 0; example != null && i < example.labelset.members.length; i++) {
        question.nominate(example.labelset.members[i], NOMINATION / (1 + age));
      }
    }
  }

  void persist(Archive archive) {
    seenAt = archive.longs(seenAt);
    fast = archive.floats(fast);
    slow = archive.floats(slow);
    starts = archive.floats(starts);
    stays = archive.floats(stays);
    last = archive.ints(last);
    rows = archive.int64(rows);
  }
}

package arknn.learn.plus;

import arknn.state.Archive;

/**
 * Notices when rows come in runs of one labelset, as those of a sorted table do. A row that only
 * continues a run says little about how to judge an independent one.
 */
final class Runs {
  private static final float RATE = 0.01f;
  private static final float TOLERANCE = 1.5f;
  private static final float LEAST = 0.01f;

  private double repeats = 0.5;
  private double byChance = 0.5;
  private long rows;

  /**
   * Notes the next row, and returns its weight as an independent one: with those weights, labelsets
   * repeat about as often as they would in a shuffled stream.
   */
  float watch(Labelset truth, Memory memory) {
    Example last = memory.get(0);
    if (last == null) {
      return 1;
    }
    boolean repeated = truth.key == last.labelset.key;
    double rate = Math.max(RATE, 1.0 / (++rows + 4));
    double share = memory.census.labelsetCount(last.labelset.key) / (memory.census.rows() + 1.0);
    repeats += rate * ((repeated ? 1 : 0) - repeats);
    byChance += rate * (share - byChance);
    return repeated ? repeatWeight() : 1;
  }

  /** 1 if labelsets do not come in runs, and near 0 if they come in long ones. */
  float repeatWeight() {
    return (float) Math.min(1, TOLERANCE * odds(byChance) / odds(repeats));
  }

  private static double odds(double share) {
    return (share + LEAST) / (1 - share + LEAST);
  }

  void persist(Archive archive) {
    repeats = archive.real(repeats);
    byChance = archive.real(byChance);
    rows = archive.int64(rows);
  }
}

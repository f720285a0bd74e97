package arknn.learn.adjusting;

import arknn.state.Archive;
import java.util.ArrayList;
import java.util.List;

/**
 * Picks a window's size as SAM-kNN does (Losing, Hammer and Wersing, ICDM 2016): each of a few
 * suffixes of the window is replayed test-then-train, and the one that scores best is kept.
 *
 * <p>As in the authors' code, a trial keeps its start and its count when rows leave by eviction or
 * overflow, so it stands still while the window does not grow.
 */
final class SizeTrials {
  /** Replays a part of the window. */
  interface Replay {
    /** Adds to {@code sum}, in order, the score of each row from {@code first} on. */
    double addScores(int start, int first, double sum);
  }

  private static final class Trial {
    int start;
    int count;
    double sum;
  }

  private final WindowRules rules;
  private List<Trial> trials = new ArrayList<>(); // By ascending start.

  SizeTrials(WindowRules rules) {
    this.rules = rules;
  }

  /** How many of the newest rows to keep; the caller must remove the others. */
  int choose(int rows, Replay replay) {
    if (rows < 2L * rules.minSize()) {
      return rows;
    }
    int best = 0;
    double bestMerit = -1;
    int index = 0;
    for (int size = rows; ; size = Math.max(1, (int) (size * rules.ratio())), index++) {
      Trial trial = trialAt(index, rows - size);
      if (trial.count < size) {
        trial.sum = replay.addScores(trial.start, trial.start + trial.count, trial.sum);
        trial.count = size;
      }
      if (trial.sum / trial.count > bestMerit) {
        bestMerit = trial.sum / trial.count;
        best = index;
      }
      if (size < 2L * rules.minSize()) {
        break;
      }
    }
    while (trials.size() > index + 1) {
      trials.remove(trials.size() - 1);
    }
    int cut = trials.get(best).start;
    if (cut > 0) {
      trials.subList(0, best).clear();
      trials.forEach(trial -> trial.start -= cut);
    }
    return rows - cut;
  }

  /** Makes the trial with this start the one at the index, and deletes those that it passes. */
  private Trial trialAt(int index, int start) {
    while (index < trials.size() && trials.get(index).start < start) {
      trials.remove(index);
    }
    if (index == trials.size() || trials.get(index).start != start) {
      trials.add(index, new Trial());
      trials.get(index).start = start;
    }
    return trials.get(index);
  }

  void clear() {
    trials.clear();
  }

  void persist(Archive archive) {
    trials = archive.list(trials, SizeTrials::persist);
  }

  private static Trial persist(Archive archive, Trial saved) {
    Trial trial = archive.isLoading() ? new Trial() : saved;
    trial.start = archive.integer(trial.start);
    trial.count = archive.integer(trial.count);
    trial.sum = archive.real(trial.sum);
    return trial;
  }
}

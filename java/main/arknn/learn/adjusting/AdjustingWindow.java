package arknn.learn.adjusting;

import arknn.data.Row;
import arknn.search.Ranges;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.NeighbourOrder;
import arknn.search.ranked.QueryOrder;
import arknn.search.ranked.RecordedDistances;
import arknn.search.ranked.ReplayOrder;
import arknn.search.ranked.ScaledEuclidean;
import arknn.simd.DistanceKernels;
import arknn.state.Archive;

/** A window that picks its own size, by replaying its rows with their recorded distances. */
final class AdjustingWindow {
  /** A learner's vote, as it is used in a replay. */
  interface Judge {
    /** The score of the neighbours' vote against the labels of the row at a position. */
    double score(NeighbourOrder neighbours, int position);
  }

  private final Ranges ranges;
  private final DistanceWindow rows;
  private final RecordedDistances recorded;
  private final SizeTrials trials;
  private final ReplayOrder replayed;
  private final QueryOrder newest = QueryOrder.olderFirst();
  private boolean newestInStep;

  /** No trial may replay more than {@code reach} rows, unless it lacks only the newest. */
  AdjustingWindow(ScaledEuclidean metric, WindowRules rules, int reach) {
    recorded = new RecordedDistances(rules.maxSize(), reach);
    replayed = new ReplayOrder(recorded);
    ranges = metric.ranges();
    rows = new DistanceWindow(metric, rules.maxSize() + 1L);
    trials = new SizeTrials(rules);
  }

  /** For reading: rows come and go only through this class. */
  DistanceWindow rows() {
    return rows;
  }

  /** Adds a row that the ranges already hold, and returns its slot. */
  int append(Row row, long arrival) {
    recorded.append(rows.distances(row.features()), ranges.isBinary());
    newestInStep = true;
    return rows.add(row, arrival);
  }

  void remove(int position, int count) {
    recorded.remove(position, count);
    rows.remove(position, count);
    newestInStep = false;
  }

  /** How many of the oldest rows the caller must now remove. */
  int surplus(Judge judge) {
    int size = rows.size();
    return size - trials.choose(size, (start, first, sum) -> replay(judge, start, first, sum));
  }

  private double replay(Judge judge, int start, int first, double earlier) {
    if (newestInStep && first == rows.size() - 1) {
      // Its recorded distances are those that were just measured.
      newest.rank(rows, rows.row(first).features(), start, first);
      return earlier + judge.score(newest, first);
    }
    double sum = earlier;
    for (int from = first; from < rows.size(); from += DistanceKernels.LANES) {
      int to = Math.min(rows.size(), from + DistanceKernels.LANES);
      replayed.load(start, from, to);
      for (int position = from; position < to; position++) {
        replayed.turnTo(position);
        sum += judge.score(replayed, position);
      }
    }
    return sum;
  }

  void forgetTrials() {
    trials.clear();
  }

  void persist(Archive archive) {
    rows.persist(archive);
    recorded.persist(archive, rows.size());
    trials.persist(archive);
  }
}

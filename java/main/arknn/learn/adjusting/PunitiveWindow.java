package arknn.learn.adjusting;

import arknn.data.Features;
import arknn.data.Row;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.ScaledEuclidean;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** An {@link AdjustingWindow} that also evicts the rows whose votes have erred too often. */
final class PunitiveWindow {
  private final ScaledEuclidean metric;
  private final AdjustingWindow window;
  private final int maxSize;
  private final double mostErrors;
  private long[] errors = {}; // By slot.
  private boolean evictionDue;

  PunitiveWindow(ScaledEuclidean metric, WindowRules rules, double mostErrors) {
    this.metric = metric;
    this.mostErrors = mostErrors;
    // The trial of the whole window is never deleted, so only its newest row is ever replayed.
    double reach = Math.max(2.0 * rules.minSize(), rules.ratio() * rules.maxSize());
    window = new AdjustingWindow(metric, rules, (int) reach);
    maxSize = rules.maxSize();
  }

  DistanceWindow rows() {
    return window.rows();
  }

  void punish(int position, int wrongLabels) {
    int slot = rows().slot(position);
    errors[slot] += wrongLabels;
    evictionDue |= errors[slot] > mostErrors;
  }

  /** Adds a row and returns its slot; {@link #settle} must follow. */
  int add(Row row, long arrival) {
    metric.ranges().widen(row.features(), rows());
    int slot = window.append(row, arrival);
    fitErrors();
    errors[slot] = 0;
    return slot;
  }

  private void fitErrors() {
    if (errors.length < rows().capacity()) {
      errors = Arrays.copyOf(errors, rows().capacity());
    }
  }

  /** Evicts, then shrinks to the best size, then makes room for the next row. */
  void settle(AdjustingWindow.Judge judge) {
    for (int position = rows().size() - 1; evictionDue && position >= 0; position--) {
      if (errors[rows().slot(position)] > mostErrors) {
        window.remove(position, 1);
      }
    }
    evictionDue = false;
    int surplus = window.surplus(judge);
    if (surplus > 0) {
      window.remove(0, surplus);
    } else if (rows().size() == maxSize) {
      window.remove(0, 1);
    }
  }

  /** The recorded distances stay as they were. They only steer the window's size. */
  void rewrite(UnaryOperator<Features> change) {
    metric.ranges().clear();
    rows().rewrite(change);
  }

  void persist(Archive archive) {
    metric.ranges().persist(archive);
    window.persist(archive);
    fitErrors();
    for (int position = 0; position < rows().size(); position++) {
      int slot = rows().slot(position);
      errors[slot] = archive.int64(errors[slot]);
      evictionDue |= errors[slot] > mostErrors;
    }
  }
}

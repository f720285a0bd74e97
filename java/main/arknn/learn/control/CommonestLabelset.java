package arknn.learn.control;

import arknn.data.Labels;
import arknn.data.Row;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Predicts the labelset seen most often; of equals, the first to get there. A missing label counts
 * as absent.
 *
 * <p>The counts are Misra and Gries's (1982): exact while the labelsets fit, and otherwise too low
 * by at most one for every {@code capacity + 1} rows.
 */
public final class CommonestLabelset extends Control {
  private final int capacity;
  private final Map<Labels, long[]> counts = new LinkedHashMap<>();
  private Labels leader;

  public CommonestLabelset(int labelCount, int capacity) {
    this.capacity = capacity;
    leader = Labels.of(labelCount);
  }

  @Override
  long[] answer() {
    return leader.present();
  }

  @Override
  public void train(Row row) {
    Labels labelset = new Labels(row.labels().count(), row.labels().present(), null);
    long[] count = counts.get(labelset);
    if (count == null) {
      if (counts.size() == capacity) {
        counts.values().removeIf(other -> --other[0] == 0);
        return;
      }
      count = new long[1];
      counts.put(labelset, count);
    }
    count[0]++;
    long[] best = counts.get(leader);
    if (best == null || count[0] > best[0]) {
      leader = labelset;
    }
  }

  @Override
  public void persist(Archive archive) {
    leader = Labels.persist(archive, leader);
    for (Labels labelset : archive.list(new ArrayList<>(counts.keySet()), Labels::persist)) {
      counts.put(labelset, archive.longs(counts.get(labelset)));
    }
  }
}

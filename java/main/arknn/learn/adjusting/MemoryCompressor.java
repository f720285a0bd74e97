package arknn.learn.adjusting;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.search.ranked.DistanceWindow;
import arknn.state.Archive;
import arknn.state.SeededRandom;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Halves a memory: the rows of each labelset give way to half as many cluster centres. */
final class MemoryCompressor {
  /** Beyond this a squared distance can overflow. */
  private static final double GREATEST_VALUE = 1e150;

  private record Stored(Row row, long arrival) {}

  private final SeededRandom random;

  MemoryCompressor(int seed) {
    random = new SeededRandom(seed);
  }

  /** A centre counts as having arrived with the newest row of its labelset. */
  void compress(DistanceWindow memory) {
    Map<Labels, List<Stored>> groups = new LinkedHashMap<>();
    for (int position = 0; position < memory.size(); position++) {
      Row row = memory.row(position);
      Labels labelset = new Labels(row.labels().count(), row.labels().present(), null);
      groups
          .computeIfAbsent(labelset, key -> new ArrayList<>())
          .add(new Stored(row, memory.arrival(position)));
    }
    memory.clear();
    groups.forEach(
        (labelset, group) -> {
          Stored newest = group.get(group.size() - 1);
          if (group.size() == 1) {
            memory.add(newest.row(), newest.arrival());
            return;
          }
          for (Features centre : centres(group)) {
            memory.add(new Row(centre, labelset), newest.arrival());
          }
        });
  }

  private List<Features> centres(List<Stored> group) {
    List<Features> points = new ArrayList<>();
    boolean huge = false;
    for (int i = group.size() - 1; i >= 0; i--) {
      Features y = group.get(i).row().features();
      points.add(y);
      for (int p = 0; p < y.size(); p++) {
        huge |= Math.abs(y.value(p)) > GREATEST_VALUE;
      }
    }
    int count = points.size() / 2;
    return huge ? points.subList(0, count) : KMeans.centres(points, count, random);
  }

  void persist(Archive archive) {
    random.persist(archive);
  }
}

package arknn.bridge;

import arknn.learn.OwnLearner.Exemplar;
import arknn.state.Archive;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The ids of the rows that a model has learned: the latest ones, and any older one whose row is
 * still stored. Of the row itself only a {@link Fingerprint} is kept.
 */
final class RowIds {
  static final int LATEST = 100_000;

  /**
   * How a row was learned.
   *
   * @param arrival the number of rows that were trained on before it
   */
  record Learned(long arrival, long features, long labels) {
    long age(long rowsTrainedOn) {
      return rowsTrainedOn - 1 - arrival;
    }
  }

  private final Map<String, Learned> oldestFirst = new LinkedHashMap<>();
  private int sizeToTrimAt = LATEST + LATEST / 2;

  Learned get(String id) {
    return oldestFirst.get(id);
  }

  void remove(String id) {
    oldestFirst.remove(id);
  }

  void put(String id, Learned learned) {
    oldestFirst.remove(id);
    oldestFirst.put(id, learned);
  }

  boolean isEmpty() {
    return oldestFirst.isEmpty();
  }

  /** Listing a learner's rows is slow, so ids are dropped only now and then, and many at once. */
  boolean needsTrimming() {
    return oldestFirst.size() >= sizeToTrimAt;
  }

  void trim(List<Exemplar> stored, long rowsTrainedOn) {
    Set<Long> ages = stored.stream().map(Exemplar::age).collect(Collectors.toSet());
    var rows = oldestFirst.values().iterator();
    for (int old = oldestFirst.size() - LATEST; old > 0; old--) {
      if (!ages.contains(rows.next().age(rowsTrainedOn))) {
        rows.remove();
      }
    }
    sizeToTrimAt = oldestFirst.size() + LATEST / 2;
  }

  /** The id of each of these stored rows, or null where it has none. */
  String[] of(List<Exemplar> stored, long rowsTrainedOn) {
    Map<Long, String> byAge = new HashMap<>();
    oldestFirst.forEach((id, learned) -> byAge.put(learned.age(rowsTrainedOn), id));
    return stored.stream().map(row -> byAge.get(row.age())).toArray(String[]::new);
  }

  void persist(Archive archive) {
    sizeToTrimAt = archive.integer(sizeToTrimAt);
    for (String id : archive.list(List.copyOf(oldestFirst.keySet()), Archive::text)) {
      Learned saved = oldestFirst.getOrDefault(id, new Learned(0, 0, 0));
      long arrival = archive.int64(saved.arrival);
      long features = archive.int64(saved.features);
      oldestFirst.put(id, new Learned(arrival, features, archive.int64(saved.labels)));
    }
  }
}

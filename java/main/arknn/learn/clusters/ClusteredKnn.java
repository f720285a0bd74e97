package arknn.learn.clusters;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.learn.OwnLearner;
import arknn.learn.Rewritable;
import arknn.learn.clusters.LabelPrototypes.Distance;
import arknn.search.banks.QueryMetric;
import arknn.search.banks.RowBank;
import arknn.search.banks.StoredRow;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** What OMK and ODM share: a short window, and a buffer that turns into {@link Clusters}. */
abstract class ClusteredKnn implements OwnLearner, Rewritable {
  static final String WINDOW = "window";
  static final String BUFFER = "buffer";

  final ClusterRules rules;
  final RowBank window;
  private final QueryMetric metric;
  private final int labelCount;
  private final Distance labelDistance;
  private RowBank buffer;
  private Clusters clusters;
  private long arrivals;

  ClusteredKnn(QueryMetric metric, int labelCount, Distance labelDistance, ClusterRules rules) {
    this.metric = metric;
    this.labelCount = labelCount;
    this.labelDistance = labelDistance;
    this.rules = rules;
    window = new RowBank(metric, rules.windowSize());
    buffer = new RowBank(metric, rules.initialSize());
  }

  /** Learns from a row, which then joins the window. */
  abstract void learn(StoredRow row);

  /** Takes in a row of the buffer that starts no cluster. */
  abstract void absorb(StoredRow row);

  /** Sets the query of every list. */
  final void aim(Features x) {
    metric.aim(x);
  }

  /** Null once the clusters are built. */
  final RowBank buffer() {
    return buffer;
  }

  /** Null until they are built. */
  final Clusters clusters() {
    return clusters;
  }

  @Override
  public final void train(Row row) {
    StoredRow stored = new StoredRow(row.features(), row.labels(), arrivals++);
    learn(stored);
    window.add(stored);
  }

  /**
   * Buffers a row if there is room, and returns whether it did. The first row that finds no room
   * has the clusters built from the buffer.
   */
  final boolean gather(StoredRow row) {
    if (buffer == null) {
      return false;
    }
    if (!buffer.isFull()) {
      buffer.add(row);
      return true;
    }
    clusters = new Clusters(metric, labelCount, labelDistance, rules);
    boolean[] taken = clusters.seed(buffer);
    for (int slot = 0; slot < taken.length; slot++) {
      if (!taken[slot]) {
        absorb(buffer.row(slot));
      }
    }
    buffer = null;
    return false;
  }

  static String clusterName(int cluster) {
    return "cluster " + cluster;
  }

  /** The voters from one of the two lists that they were elected from, nearest first. */
  final List<Neighbour> neighbours(Voters voters, boolean fromFirst, String memory) {
    List<Neighbour> found = new ArrayList<>();
    for (int i = 0; i < voters.size(); i++) {
      if (voters.isInFirst(i) == fromFirst) {
        StoredRow row = voters.row(i);
        found.add(new Neighbour(exemplar(memory, row), metric.distanceTo(row.features())));
      }
    }
    found.sort(Neighbour.NEAREST_FIRST);
    return found;
  }

  @Override
  public final List<Exemplar> window() {
    List<Exemplar> stored = exemplars(WINDOW, window);
    for (int i = 0; i < longListCount(); i++) {
      stored.addAll(exemplars(buffer != null ? BUFFER : clusterName(i), longList(i)));
    }
    return stored;
  }

  private int longListCount() {
    return buffer != null ? 1 : clusters.size();
  }

  /** The buffer, or a cluster's reservoir. */
  private RowBank longList(int i) {
    return buffer != null ? buffer : clusters.reservoir(i);
  }

  private List<Exemplar> exemplars(String memory, RowBank list) {
    List<Exemplar> stored = new ArrayList<>();
    for (int slot = 0; slot < list.size(); slot++) {
      stored.add(exemplar(memory, list.row(slot)));
    }
    stored.sort(Comparator.comparingLong(Exemplar::age).reversed());
    return stored;
  }

  private Exemplar exemplar(String memory, StoredRow row) {
    return new Exemplar(memory, arrivals - 1 - row.arrival(), 1, row.features(), row.labels());
  }

  /** A row's place in the window; negative if it has left. */
  private long placeInWindow(long arrival) {
    return arrival - (arrivals - window.size());
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    UnaryOperator<Features> shared = Rewritable.sharing(change);
    window.rewrite(shared);
    if (clusters == null) {
      buffer.rewrite(shared);
    } else {
      clusters.rewrite(shared);
    }
  }

  @Override
  public void persist(Archive archive) {
    arrivals = archive.int64(arrivals);
    persistRows(archive, window);
    if (archive.flag(clusters != null)) {
      if (archive.isLoading()) {
        clusters = new Clusters(metric, labelCount, labelDistance, rules);
        buffer = null;
      }
      clusters.persist(archive);
    }
    for (int i = 0; i < longListCount(); i++) {
      persistRows(archive, longList(i));
    }
  }

  /** A row that is also in the window is saved there alone. */
  private void persistRows(Archive archive, RowBank list) {
    boolean loading = archive.isLoading();
    for (int position = 0, size = archive.count(list.size(), Long.BYTES);
        position < size;
        position++) {
      StoredRow row = loading ? new StoredRow(null, null, 0) : list.at(position);
      long arrival = archive.int64(row.arrival());
      if (list != window && placeInWindow(arrival) >= 0) {
        row = window.at((int) placeInWindow(arrival));
      } else {
        Features features = Features.persist(archive, row.features());
        row = new StoredRow(features, Labels.persist(archive, row.labels()), arrival);
      }
      if (loading) {
        list.add(row);
      }
    }
  }
}

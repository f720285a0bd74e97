package arknn.learn.clusters;

import arknn.data.Features;
import arknn.learn.clusters.LabelPrototypes.Distance;
import arknn.search.banks.BankSearch;
import arknn.search.banks.CosineMetric.Rescaling;
import arknn.search.banks.PrototypeBank;
import arknn.search.banks.QueryMetric;
import arknn.search.banks.RowBank;
import arknn.search.banks.StoredRow;
import arknn.state.Archive;
import arknn.state.SeededRandom;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Clusters of labelsets, each with a prototype, a reservoir of rows and a count. */
final class Clusters {
  private final Distance labelDistance;
  private final PrototypeBank features;
  private final LabelPrototypes labels;
  private final RowBank[] reservoirs;
  private int[] counts;
  private final SeededRandom random;
  private final BankSearch search = new BankSearch(1);

  /** Empty clusters, to be seeded or loaded. */
  Clusters(QueryMetric metric, int labelCount, Distance labelDistance, ClusterRules rules) {
    int size = Math.min(rules.clusters(), rules.initialSize());
    this.labelDistance = labelDistance;
    features = new PrototypeBank(metric, size);
    labels = new LabelPrototypes(labelDistance, labelCount, size);
    reservoirs = new RowBank[size];
    for (int cluster = 0; cluster < size; cluster++) {
      reservoirs[cluster] = new RowBank(metric, rules.reservoirSize());
    }
    counts = new int[size];
    random = new SeededRandom(rules.seed());
  }

  /**
   * Starts each cluster from a row of the buffer, as k-means++ does but by distance and not its
   * square. Returns which rows were taken.
   */
  boolean[] seed(RowBank buffer) {
    boolean[] taken = new boolean[buffer.size()];
    double[] gaps = new double[buffer.size()];
    Arrays.fill(gaps, Double.POSITIVE_INFINITY);
    for (int cluster = 0; cluster < counts.length; cluster++) {
      int chosen = cluster == 0 ? 0 : draw(gaps, taken);
      StoredRow row = buffer.row(chosen);
      taken[chosen] = true;
      move(cluster, row, 0, 1);
      reservoirs[cluster].add(row);
      counts[cluster] = 1;
      for (int i = 0; i < gaps.length; i++) {
        if (gaps[i] > 0) {
          gaps[i] = Math.min(gaps[i], labelDistance.between(buffer.row(i).labels(), row.labels()));
        }
      }
    }
    return taken;
  }

  private int draw(double[] gaps, boolean[] taken) {
    double total = 0;
    for (double gap : gaps) {
      total += gap;
    }
    int chosen = 0;
    if (total > 0) {
      double share = random.nextDouble();
      for (double sum = gaps[0]; share > sum / total; sum += gaps[chosen]) {
        chosen++;
      }
    } else {
      do {
        chosen = random.nextInt(gaps.length);
      } while (taken[chosen]);
    }
    return chosen;
  }

  /** Offers a row to the reservoir of the cluster nearest in labels, and returns that cluster. */
  int place(StoredRow row) {
    int cluster = labels.nearest(row.labels());
    RowBank reservoir = reservoirs[cluster];
    if (!reservoir.isFull()) {
      reservoir.add(row);
    } else {
      int slot = random.nextInt(counts[cluster]);
      if (slot < reservoir.size()) {
        reservoir.set(slot, row);
      }
    }
    return cluster;
  }

  /** Moves a prototype of the given mass towards a row or, with sign -1, away from it. */
  void move(int cluster, StoredRow row, int mass, int sign) {
    features.move(cluster, row.features(), mass, sign);
    labels.move(cluster, row.labels(), mass, sign);
  }

  void countIn(int cluster) {
    counts[cluster] += counts[cluster] < Integer.MAX_VALUE ? 1 : 0;
  }

  /** The cluster whose prototype's features are nearest to the query. */
  int nearest() {
    search.find(features, null);
    return search.slot(0);
  }

  int size() {
    return counts.length;
  }

  int count(int cluster) {
    return counts[cluster];
  }

  RowBank reservoir(int cluster) {
    return reservoirs[cluster];
  }

  /** The prototypes were moved by rows that have gone, so they start again from the reservoirs. */
  void rewrite(UnaryOperator<Features> change) {
    for (int cluster = 0; cluster < reservoirs.length; cluster++) {
      reservoirs[cluster].rewrite(change);
      features.setToMean(cluster, reservoirs[cluster]);
    }
  }

  void rescale(Rescaling change) {
    features.rescale(change);
    for (RowBank reservoir : reservoirs) {
      reservoir.rescale(change);
    }
  }

  /** Without the reservoirs. */
  void persist(Archive archive) {
    features.persist(archive);
    labels.persist(archive);
    counts = archive.ints(counts);
    random.persist(archive);
  }
}

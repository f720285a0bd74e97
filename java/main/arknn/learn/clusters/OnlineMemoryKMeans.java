package arknn.learn.clusters;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Shape;
import arknn.learn.clusters.LabelPrototypes.Distance;
import arknn.search.banks.EuclideanMetric;
import arknn.search.banks.StoredRow;
import java.util.List;

/**
 * OMK (Wang, Kuntz and Meyer, EGC 2021): the neighbours come from the nearest cluster's reservoir
 * and the window together.
 */
public final class OnlineMemoryKMeans extends ClusteredKnn {
  private final Voters voters;
  private int nearestCluster;

  public OnlineMemoryKMeans(Shape shape, ClusterRules rules) {
    super(new EuclideanMetric(shape.featureCount()), shape.labelCount(), Distance.EUCLIDEAN, rules);
    voters = new Voters(rules.neighbours(), shape.labelCount());
  }

  private void look(Features x) {
    aim(x);
    if (clusters() == null) {
      voters.elect(buffer(), null);
    } else {
      nearestCluster = clusters().nearest();
      voters.elect(clusters().reservoir(nearestCluster), window);
    }
  }

  @Override
  public void predict(Features x, Forecast out) {
    look(x);
    out.clear();
    long[] held = voters.held();
    for (int label = Bits.next(held, 0); label >= 0; label = Bits.next(held, label + 1)) {
      out.set(label, voters.share(label));
    }
  }

  @Override
  void learn(StoredRow row) {
    if (!gather(row)) {
      absorb(row);
    }
  }

  @Override
  void absorb(StoredRow row) {
    int cluster = clusters().place(row);
    int mass = Math.min(clusters().reservoir(cluster).size(), rules.reservoirSize() - 1);
    clusters().move(cluster, row, mass, 1);
    clusters().countIn(cluster);
  }

  @Override
  public List<Neighbour> explain(Features x) {
    look(x);
    List<Neighbour> found = neighbours(voters, false, WINDOW);
    found.addAll(
        neighbours(voters, true, clusters() == null ? BUFFER : clusterName(nearestCluster)));
    return found;
  }
}

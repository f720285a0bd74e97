package arknn.learn.clusters;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Shape;
import arknn.learn.RecentScores;
import arknn.learn.clusters.LabelPrototypes.Distance;
import arknn.search.banks.CosineMetric;
import arknn.search.banks.CosineMetric.Rescaling;
import arknn.search.banks.StoredRow;
import arknn.state.Archive;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * ODM (Wang, Kuntz, Meyer and Lemaire, ICDM Workshops 2021): the window and the nearest cluster's
 * reservoir each vote, weighted by their recent accuracy.
 */
public final class OnlineDualMemory extends ClusteredKnn {
  private final CosineMetric metric;
  private final RecentScores shortScores = new RecentScores(1);
  private final RecentScores longScores = new RecentScores(1);

  // Test-then-train asks about each row twice, so the last look is kept until the model changes.
  private final Voters shortVoters;
  private final Voters longVoters;
  private int nearestCluster;
  private Features looked;

  public OnlineDualMemory(Shape shape, ClusterRules rules) {
    this(new CosineMetric(shape.featureCount()), shape.labelCount(), rules);
  }

  private OnlineDualMemory(CosineMetric metric, int labelCount, ClusterRules rules) {
    super(metric, labelCount, Distance.COSINE, rules);
    this.metric = metric;
    shortVoters = new Voters(rules.neighbours(), labelCount);
    longVoters = new Voters(rules.neighbours(), labelCount);
  }

  private void look(Features x) {
    if (x.equals(looked)) {
      return;
    }
    aim(x);
    shortVoters.elect(window, null);
    if (shortScores.size() > 0) {
      nearestCluster = clusters().nearest();
      longVoters.elect(clusters().reservoir(nearestCluster), null);
    }
    looked = x;
  }

  @Override
  public void predict(Features x, Forecast out) {
    look(x);
    double shortCredit = shortScores.sum();
    double longCredit = longScores.size() == 0 ? 0 : longScores.sum();
    double shortWeight = shortCredit / (shortCredit + longCredit);
    double longWeight = longCredit / (shortCredit + longCredit);
    out.clear();
    for (int word = 0; word < out.predicted().length; word++) {
      long held = shortVoters.held()[word] | longVoters.held()[word];
      for (; held != 0; held &= held - 1) {
        int label = 64 * word + Long.numberOfTrailingZeros(held);
        double vote = longWeight * longVoters.share(label) + shortWeight * shortVoters.share(label);
        out.set(label, Math.min(1, vote)); // The weights' sum can round above 1.
      }
    }
  }

  @Override
  void learn(StoredRow row) {
    if (clusters() == null) {
      gather(row); // As in the authors' code, the row that ends the buffer joins no cluster.
    } else {
      look(row.features());
      score(shortVoters, row, shortScores);
      score(longVoters, row, longScores);
      absorb(row, nearestCluster);
    }
    looked = null;
    metric.widen(row.features(), this::rescale);
  }

  private void score(Voters voters, StoredRow row, RecentScores scores) {
    scores.add(voters.accuracy(row.labels()));
    scores.keepNewest(rules.windowSize());
  }

  @Override
  void absorb(StoredRow row) {
    absorb(row, 0);
  }

  /** Draws the right cluster towards the row, and pushes a wrong guess away. */
  private void absorb(StoredRow row, int guess) {
    Clusters clusters = clusters();
    int cluster = clusters.place(row);
    clusters.move(cluster, row, clusters.count(cluster), 1);
    clusters.countIn(cluster);
    if (cluster != guess) {
      clusters.move(guess, row, clusters.count(guess), -1);
    }
  }

  private void rescale(Rescaling change) {
    window.rescale(change);
    if (clusters() != null) {
      clusters().rescale(change);
    }
  }

  @Override
  public List<Neighbour> explain(Features x) {
    look(x);
    List<Neighbour> found = neighbours(shortVoters, true, WINDOW);
    found.addAll(neighbours(longVoters, true, clusterName(nearestCluster)));
    return found;
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    super.rewrite(change);
    metric.refit(window().stream().map(Exemplar::features).toList());
    looked = null;
  }

  @Override
  public void persist(Archive archive) {
    super.persist(archive);
    metric.persist(archive);
    shortScores.persist(archive);
    longScores.persist(archive);
  }
}

package arknn.learn.adjusting;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.LabelCounts;
import arknn.learn.OwnLearner;
import arknn.learn.Rewritable;
import arknn.learn.WindowView;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.QueryOrder;
import arknn.search.ranked.ScaledEuclidean;
import arknn.state.Archive;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * MLSAMPkNN (Roseberry, Krawczyk and Cano, TKDD 2019): the vote of the k nearest rows in a window
 * that picks its own size and evicts the rows that err.
 */
public final class MLSAMPkNNLearner implements OwnLearner, Rewritable {
  private final int k;
  private final PunitiveWindow window;
  private final DistanceWindow rows;
  private final MajorityJudge judge;
  private long trained;

  private final QueryOrder neighbours = QueryOrder.olderFirst();
  private final LabelCounts counts;
  private Features ranked;

  /** A row leaves once its errors exceed {@code penalty} times the number of labels. */
  public MLSAMPkNNLearner(Shape shape, int k, WindowRules rules, double penalty) {
    this.k = k;
    ScaledEuclidean metric = ScaledEuclidean.over(shape.featureCount());
    window = new PunitiveWindow(metric, rules, penalty * shape.labelCount());
    rows = window.rows();
    judge = new MajorityJudge(rows, k, rules.score(), shape.labelCount());
    counts = new LabelCounts(shape.labelCount());
  }

  private void look(Features x) {
    if (!x.equals(ranked)) {
      neighbours.rank(rows, x);
      ranked = x;
    }
  }

  @Override
  public void predict(Features x, Forecast out) {
    look(x);
    counts.poll(rows, neighbours, k);
    counts.shares(out);
  }

  @Override
  public void train(Row row) {
    look(row.features());
    long[] truth = row.labels().present();
    for (int rank = 0; rank < Math.min(k, rows.size()); rank++) {
      int position = neighbours.position(rank);
      long[] labelset = rows.row(position).labels().present();
      for (int word = 0; word < truth.length; word++) {
        window.punish(position, Long.bitCount(labelset[word] ^ truth[word]));
      }
    }
    ranked = null;
    window.add(new Row(row.features(), row.labels()), trained++);
    window.settle(judge);
  }

  @Override
  public List<Neighbour> explain(Features x) {
    look(x);
    return new WindowView("window", rows, trained).nearest(neighbours, k);
  }

  @Override
  public List<Exemplar> window() {
    return new WindowView("window", rows, trained).all();
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    window.rewrite(change);
    ranked = null;
  }

  @Override
  public void persist(Archive archive) {
    trained = archive.int64(trained);
    window.persist(archive);
  }
}

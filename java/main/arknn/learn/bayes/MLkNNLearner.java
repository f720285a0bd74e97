package arknn.learn.bayes;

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
 * ML-kNN (Zhang and Zhou, Pattern Recognition 2007) over a sliding window. Its tables are always
 * those of the present window, but a row changes only the few neighbour lists that it touches.
 *
 * <p>A new row takes the slot of the one that it pushes out, so the slots in use have no gaps.
 */
public final class MLkNNLearner implements OwnLearner, Rewritable {
  private final int k;
  private final int maxRows;
  private final int labelCount;
  private final ScaledEuclidean metric;
  private final DistanceWindow rows;
  private NeighbourTables tables;
  private PairScores scores;
  private NeighbourLists lists;
  private long trained;

  private final QueryOrder neighbours = QueryOrder.olderFirst();
  private final LabelCounts counts;
  private int[] stale = {};

  public MLkNNLearner(Shape shape, int k, int maxRows) {
    this.k = k;
    this.maxRows = maxRows;
    labelCount = shape.labelCount();
    metric = ScaledEuclidean.over(shape.featureCount());
    rows = new DistanceWindow(metric, maxRows);
    counts = new LabelCounts(labelCount);
    rebuild();
  }

  @Override
  public void predict(Features x, Forecast out) {
    out.clear();
    if (rows.size() == 0) {
      return;
    }
    neighbours.rank(rows, x);
    counts.poll(rows, neighbours, k);
    int listed = Math.min(k, rows.size() - 1);
    for (int label = 0; label < labelCount; label++) {
      long absent = tables.belief(label, 0, counts.of(label), listed);
      long present = tables.belief(label, 1, counts.of(label), listed);
      out.set(label, present / (double) (absent + present), present >= absent);
    }
  }

  @Override
  public void train(Row row) {
    metric.ranges().widen(row.features(), scores);
    if (scores.haveLostPrecision(row.features())) {
      rebuild();
    }
    int count = findStale(row.features(), scores.correct());
    for (int i = 0; i < count; i++) {
      countNeighbours(stale[i], -1);
    }
    if (rows.size() == maxRows) {
      countNeighbours(rows.slot(0), -1);
      tables.countRow(rows.row(0).labels().present(), -1);
      rows.remove(0, 1);
    }
    stale[count++] = rows.add(new Row(row.features(), row.labels()), trained++);
    enter(rows.size() - 1);
    for (int i = 0; i < count; i++) {
      lists.redo(stale[i]);
      countNeighbours(stale[i], 1);
    }
  }

  /** Works out the scores, the lists and the tables from the rows and the ranges. */
  private void rebuild() {
    scores = new PairScores(rows, metric.ranges());
    lists = new NeighbourLists(rows, metric, scores, k);
    tables = new NeighbourTables(labelCount);
    for (int position = 0; position < rows.size(); position++) {
      enter(position);
    }
    for (int slot = 0; slot < rows.size(); slot++) {
      lists.redo(slot);
      countNeighbours(slot, 1);
    }
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    metric.ranges().clear();
    rows.rewrite(change);
    rebuild();
  }

  /** Lists the rows that stay and whose neighbours may change; returns their number. */
  private int findStale(Features x, boolean corrected) {
    if (stale.length <= rows.size()) {
      stale = new int[rows.capacity() + 1];
    }
    double[] distances = rows.distances(x);
    boolean exact = metric.ranges().isBinary();
    float[] leaving = rows.size() == maxRows ? scores.of(rows.slot(0)) : null;
    int count = 0;
    for (int position = leaving == null ? 0 : 1; position < rows.size(); position++) {
      int slot = rows.slot(position);
      float score = (float) -(distances[position] * distances[position]);
      if ((corrected && !lists.survives(slot))
          || lists.mayAdmit(slot, score, exact)
          || (leaving != null && lists.mayHold(slot, leaving[slot]))) {
        stale[count++] = slot;
      }
    }
    return count;
  }

  private void enter(int position) {
    scores.measure(rows.slot(position));
    tables.countRow(rows.row(position).labels().present(), 1);
  }

  private void countNeighbours(int slot, int sign) {
    counts.clear();
    for (int member : lists.of(slot)) {
      counts.add(rows, member);
    }
    tables.countNeighbours(rows.rowIn(slot).labels().present(), counts, sign);
  }

  @Override
  public List<Neighbour> explain(Features x) {
    neighbours.rank(rows, x);
    return new WindowView("window", rows, trained).nearest(neighbours, k);
  }

  @Override
  public List<Exemplar> window() {
    return new WindowView("window", rows, trained).all();
  }

  /** The rows and the ranges define all the rest. */
  @Override
  public void persist(Archive archive) {
    trained = archive.int64(trained);
    metric.ranges().persist(archive);
    rows.persist(archive);
    if (archive.isLoading()) {
      rebuild();
    }
  }
}

package arknn.learn.adjusting;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.LabelCounts;
import arknn.learn.OwnLearner;
import arknn.learn.RecentScores;
import arknn.learn.Rewritable;
import arknn.learn.WindowView;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.QueryOrder;
import arknn.search.ranked.ScaledEuclidean;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * MLSAMkNN (Roseberry and Cano, LIDTA 2018): a short memory that picks its own size, and a long one
 * that holds what it drops, cleaned and compressed. The short, the long or both together answer,
 * whichever has scored best of late.
 */
public final class MLSAMkNNLearner implements OwnLearner, Rewritable {
  // The three opinions, in the order in which they win ties.
  private static final int SHORT = 0;
  private static final int LONG = 1;
  private static final int BOTH = 2;

  private final int k;
  private final int labelCount;
  private final WindowRules rules;
  private final int longCap;
  private final ScaledEuclidean metric;
  private final AdjustingWindow window;
  private final DistanceWindow recent;
  private final DistanceWindow old;
  private final MajorityJudge judge;
  private final MemoryCleaner cleaner;
  private final MemoryCompressor compressor;
  private final RecentScores[] records = {
    new RecentScores(0), new RecentScores(0), new RecentScores(0)
  };
  private long trained;

  private final QueryOrder nearRecent = QueryOrder.olderFirst();
  private final QueryOrder nearOld = QueryOrder.olderFirst();
  private final LabelCounts counts;
  private Features ranked;

  /** The long memory is compressed once it holds over {@code longShare} of the most rows. */
  public MLSAMkNNLearner(Shape shape, int k, WindowRules rules, double longShare, int seed) {
    this.k = k;
    this.rules = rules;
    compressor = new MemoryCompressor(seed);
    labelCount = shape.labelCount();
    longCap = Math.min((int) (longShare * rules.maxSize()), rules.maxSize() - 1);
    metric = ScaledEuclidean.over(shape.featureCount());
    window = new AdjustingWindow(metric, rules, rules.maxSize());
    recent = window.rows();
    old = new DistanceWindow(metric, rules.maxSize() + 1L);
    judge = new MajorityJudge(recent, k, rules.score(), labelCount);
    cleaner = new MemoryCleaner(recent, k);
    counts = new LabelCounts(labelCount);
  }

  @Override
  public void predict(Features x, Forecast out) {
    poll(x, trusted());
    counts.shares(out);
  }

  private int trusted() {
    if (old.size() == 0) {
      return SHORT;
    }
    if (records[LONG].size() == 0) {
      return BOTH;
    }
    int best = records[LONG].mean() > records[SHORT].mean() ? LONG : SHORT;
    return records[BOTH].mean() > records[best].mean() ? BOTH : best;
  }

  /** Counts an opinion's voters, and returns how many of them are in the short memory. */
  private int poll(Features x, int opinion) {
    if (!x.equals(ranked)) {
      nearRecent.rank(recent, x);
      nearOld.rank(old, x);
      ranked = x;
    }
    int mostRecent = opinion == LONG ? 0 : recent.size();
    int mostOld = opinion == SHORT ? 0 : old.size();
    counts.clear();
    int r = 0;
    for (int o = 0; r + o < Math.min(k, mostRecent + mostOld); ) {
      if (o == mostOld || (r < mostRecent && nearRecent.distance(r) <= nearOld.distance(o))) {
        counts.add(recent, recent.slot(nearRecent.position(r++)));
      } else {
        counts.add(old, old.slot(nearOld.position(o++)));
      }
    }
    return r;
  }

  @Override
  public void train(Row row) {
    for (int opinion = SHORT; recent.size() > 0 && opinion <= BOTH; opinion++) {
      if (opinion != LONG || old.size() > 0) {
        poll(row.features(), opinion);
        long[] truth = row.labels().present();
        records[opinion].add(rules.score().of(counts.majority(), truth, labelCount));
      }
    }
    ranked = null;
    metric.ranges().widen(row.features(), this::moved);
    window.append(new Row(row.features(), row.labels()), trained++);
    makeRoom();
    cleaner.cleanByNewest(old);
    int surplus = window.surplus(judge);
    if (surplus > 0) {
      retire(surplus, cleaner.contradicting(surplus));
    }
  }

  private void moved(int feature, double oldSpan) {
    recent.moved(feature, oldSpan);
    old.moved(feature, oldSpan);
  }

  private void makeRoom() {
    if (isOverfull() && old.size() > longCap) {
      compressor.compress(old);
    }
    if (isOverfull()) {
      retire(Math.max(1, longCap - old.size() + 1), new BitSet());
      compressor.compress(old);
      window.forgetTrials();
    }
    if (isOverfull()) {
      old.remove(0, old.size() - longCap);
    }
  }

  private boolean isOverfull() {
    return recent.size() + old.size() > rules.maxSize();
  }

  /** Moves the oldest rows of the short memory to the long one, apart from the discarded. */
  private void retire(int count, BitSet discarded) {
    for (int position = 0; position < count; position++) {
      if (!discarded.get(position)) {
        old.add(recent.row(position), recent.arrival(position));
      }
    }
    window.remove(0, count);
    int kept = Math.max(0, records[SHORT].size() - count);
    for (RecentScores scores : records) {
      scores.keepNewest(kept);
    }
  }

  @Override
  public List<Neighbour> explain(Features x) {
    int fromRecent = poll(x, trusted());
    List<Neighbour> found = new ArrayList<>(shortView().nearest(nearRecent, fromRecent));
    found.addAll(longView().nearest(nearOld, counts.voters() - fromRecent));
    return found;
  }

  @Override
  public List<Exemplar> window() {
    List<Exemplar> stored = new ArrayList<>(longView().all());
    stored.sort((a, b) -> Long.compare(b.age(), a.age())); // Compression groups them by labelset.
    stored.addAll(0, shortView().all());
    return stored;
  }

  private WindowView shortView() {
    return new WindowView("short", recent, trained);
  }

  private WindowView longView() {
    return new WindowView("long", old, trained);
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    metric.ranges().clear();
    recent.rewrite(change);
    old.rewrite(change);
    ranked = null;
  }

  @Override
  public void persist(Archive archive) {
    trained = archive.int64(trained);
    metric.ranges().persist(archive);
    window.persist(archive);
    old.persist(archive);
    compressor.persist(archive);
    for (RecentScores scores : records) {
      scores.persist(archive);
    }
  }
}

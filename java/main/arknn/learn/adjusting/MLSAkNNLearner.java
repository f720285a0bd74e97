package arknn.learn.adjusting;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.learn.OwnLearner;
import arknn.learn.Rewritable;
import arknn.learn.WindowView;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.NeighbourOrder;
import arknn.search.ranked.QueryOrder;
import arknn.search.ranked.ScaledEuclidean;
import arknn.state.Archive;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * MLSAkNN (Roseberry, Krawczyk, Djenouri and Cano, Neurocomputing 2021): MLSAMPkNN with a k for
 * each label, in which a row stops voting on a label that it has just got wrong.
 */
public final class MLSAkNNLearner implements OwnLearner, Rewritable, AdjustingWindow.Judge {
  private final int labelCount;
  private final RowScore score;
  private final PunitiveWindow window;
  private final DistanceWindow rows;
  private final LabelSwitches voters;
  private final LabelKs ks;
  private long trained;

  // Test-then-train asks about each row twice, so the last answer is kept until the model changes.
  private final QueryOrder neighbours = QueryOrder.newerFirst();
  private final Forecast answer;
  private Features answered;
  private final long[] missed;

  public MLSAkNNLearner(ScaledEuclidean metric, int labelCount, SwitchingRules rules) {
    this.labelCount = labelCount;
    score = rules.window().score();
    window = new PunitiveWindow(metric, rules.window(), rules.penalty() * labelCount);
    rows = window.rows();
    voters = new LabelSwitches(rows, labelCount);
    ks = new LabelKs(labelCount, rules.historySize());
    answer = new Forecast(labelCount);
    missed = new long[LabelKs.CANDIDATES * Bits.words(labelCount)];
  }

  @Override
  public void predict(Features x, Forecast out) {
    out.copyFrom(answer(x));
  }

  /** The caller must not change the forecast, nor keep it. */
  Forecast answer(Features x) {
    if (x.equals(answered)) {
      return answer;
    }
    neighbours.rank(rows, x);
    answer.clear();
    for (int word = 0; word < Bits.words(labelCount); word++) {
      poll(neighbours, word);
      for (long rest = voters.favoured(); rest != 0; rest &= rest - 1) {
        int bit = Long.numberOfTrailingZeros(rest);
        answer.set(64 * word + bit, voters.share(bit));
      }
    }
    answered = x;
    return answer;
  }

  private void poll(NeighbourOrder ranking, int word) {
    voters.poll(ranking, word, ks.twos(word), ks.fours(word));
  }

  @Override
  public void train(Row row) {
    review(row);
    store(new Row(row.features(), row.labels()), trained++);
  }

  /** Scores each candidate k on the row, then punishes and switches the rows that voted on it. */
  void review(Row row) {
    if (rows.size() == 0) {
      return;
    }
    answer(row.features());
    answered = null;
    long[] truth = row.labels().present();
    for (int word = 0; word < truth.length; word++) {
      for (int c = 0; c < LabelKs.CANDIDATES; c++) {
        missed[LabelKs.CANDIDATES * word + c] =
            voters.misses(neighbours, word, -(c & 1), -(c >> 1), truth[word], false);
      }
      poll(neighbours, word);
      for (int rank = 0; rank < voters.depth(); rank++) {
        int position = neighbours.position(rank);
        window.punish(position, voters.correct(rank, position, word, truth[word]));
      }
    }
    ks.record(missed);
  }

  /** Adds a row that votes with its weight, a whole number. */
  void store(Row row, long arrival) {
    answered = null;
    voters.enrol(window.add(row, arrival), row);
    window.settle(this);
  }

  @Override
  public double score(NeighbourOrder ranking, int position) {
    boolean allOrNothing = score == RowScore.SUBSET_ACCURACY;
    int wrong = 0;
    for (int word = 0; word < Bits.words(labelCount) && !(allOrNothing && wrong > 0); word++) {
      long truth = rows.labelsIn(rows.slot(position), word);
      wrong +=
          Long.bitCount(
              voters.misses(ranking, word, ks.twos(word), ks.fours(word), truth, allOrNothing));
    }
    return score.of(0, wrong, 0, labelCount); // Its two scores need only the wrong labels.
  }

  @Override
  public List<Neighbour> explain(Features x) {
    return explain(x, new WindowView("window", rows, trained));
  }

  /** The rows that vote on at least one label. */
  List<Neighbour> explain(Features x, WindowView view) {
    answer(x);
    BitSet ranks = new BitSet();
    for (int word = 0; word < Bits.words(labelCount); word++) {
      poll(neighbours, word);
      for (int rank = 0; rank < voters.depth(); rank++) {
        ranks.set(rank, ranks.get(rank) || voters.votedOn(rank) != 0);
      }
    }
    return ranks.stream().mapToObj(rank -> view.neighbour(neighbours, rank)).toList();
  }

  @Override
  public List<Exemplar> window() {
    return new WindowView("window", rows, trained).all();
  }

  DistanceWindow rows() {
    return rows;
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    window.rewrite(change);
    answered = null;
  }

  @Override
  public void persist(Archive archive) {
    trained = archive.int64(trained);
    window.persist(archive);
    voters.persist(archive);
    ks.persist(archive);
  }
}

package arknn.learn.ageing;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.Forgetting;
import arknn.learn.Growing;
import arknn.learn.OwnLearner;
import arknn.learn.Rewritable;
import arknn.learn.ageing.AgeingRules.Agreement;
import arknn.learn.ageing.AgeingRules.Eviction;
import arknn.learn.ageing.AgeingRules.Rejuvenation;
import arknn.learn.ageing.AgeingRules.Vote;
import arknn.search.Nearest;
import arknn.search.Slots;
import arknn.search.cosine.CosineWindow;
import arknn.search.cosine.ScaledCosine;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * ARkNN (Roseberry, Džeroski, Bifet and Cano, SAC 2023): every row's weight fades, a neighbour that
 * does better than the window as a whole regains weight, and the lightest rows leave.
 */
public final class ARkNNLearner implements OwnLearner, Growing, Forgetting, Rewritable {
  /** Fades the window's accuracy. The paper fixes it, apart from the fading of weights. */
  private static final double ACCURACY_FADING = 0.995;

  /** A stream that starts with a single feature has this many rows in which to gain another. */
  private static final int ROWS_BEFORE_REFUSAL = 16;

  private final Shape shape;
  private final AgeingRules rules;
  private final CosineWindow window;
  private final FadingWeights weights;
  private Labels[] labels = {};
  private double fadedHits;
  private double fadedRows;

  // Test-then-train asks about each row twice, so the last answer is kept until the model changes.
  private final Nearest neighbours;
  private Features answered;
  private long[] predicted = {};

  // By rank: each neighbour's vote, and one word of its labels.
  private double[] votes = {};
  private long[] present = {};
  private long[] missing = {};
  private final Forecast unasked = new Forecast(0);

  /** It prepares for rows of {@code expectedWidth} features, and makes room for wider ones. */
  public ARkNNLearner(Shape shape, int expectedWidth, AgeingRules rules) {
    this.shape = shape;
    this.rules = rules;
    window = new CosineWindow(expectedWidth, rules.windowSize() + 1L);
    weights = new FadingWeights(window.slots());
    neighbours = new Nearest(rules.k());
  }

  @Override
  public void predict(Features x, Forecast out) {
    window.search(x, neighbours);
    weighVotes();
    out.clear();
    for (int word = 0; word < predicted.length; word++) {
      predicted[word] = voteOnWord(word, out);
    }
    answered = x;
  }

  /** A row from before the stream gained some labels lacks them. */
  private static long word(long[] labelset, int word) {
    return word < labelset.length ? labelset[word] : 0;
  }

  private void weighVotes() {
    if (votes.length < neighbours.size()) {
      votes = new double[neighbours.size()];
      present = new long[votes.length];
      missing = new long[votes.length];
    }
    for (int rank = 0; rank < neighbours.size(); rank++) {
      double weight = rules.vote() == Vote.EQUAL ? 1 : weights.of(neighbours.id(rank));
      boolean byDistance = rules.vote() == Vote.WEIGHT_AND_DISTANCE;
      votes[rank] = byDistance ? weight * (2 - neighbours.distance(rank)) : weight;
    }
  }

  /** Scores the labels of one word that some neighbour has, and returns those that win. */
  private long voteOnWord(int word, Forecast out) {
    int voters = neighbours.size();
    long held = 0;
    for (int rank = 0; rank < voters; rank++) {
      Labels voter = labels[neighbours.id(rank)];
      present[rank] = word(voter.present(), word);
      missing[rank] = voter.missingWord(word);
      held |= present[rank];
    }
    long winners = 0;
    for (; held != 0; held &= held - 1) {
      int bit = Long.numberOfTrailingZeros(held);
      double inFavour = 0;
      double against = 0;
      for (int rank = 0; rank < voters; rank++) {
        // Multiplying by 0 or 1 is exact, and spares a branch that cannot be predicted.
        inFavour += votes[rank] * (int) (present[rank] >>> bit & 1);
        against += votes[rank] * (int) (~(present[rank] | missing[rank]) >>> bit & 1);
      }
      double total = inFavour + against;
      if (total > 0) {
        // The sign of the difference says which share is greater, again without a branch.
        long wins = ~Double.doubleToRawLongBits(inFavour / total - against / total) >>> 63;
        winners |= wins << bit;
        out.set(64 * word + bit, inFavour / total, false);
      }
    }
    out.predict(word, winners);
    return winners;
  }

  @Override
  public void train(Row row) {
    if (window.slots().size() >= Math.min(ROWS_BEFORE_REFUSAL, rules.windowSize())
        && hasOneFeature(row.features())) {
      throw ScaledCosine.needsTwoFeatures();
    }
    if (window.slots().size() > 0 && rules.rejuvenation() != Rejuvenation.NONE) {
      if (!row.features().equals(answered)) {
        predict(row.features(), unasked);
      }
      rejuvenate(row.labels());
    }
    answered = null;
    weights.fade(rules.fading());
    place(window.add(row.features()), row.labels(), row.weight());
    evict();
  }

  /** Drops every unfit row, and then one more if the window is still too full. */
  private void evict() {
    Slots slots = window.slots();
    boolean byAge = rules.eviction() == Eviction.OLDEST;
    while (slots.size() > 0 && (rules.fitness() > 0 || !byAge)) {
      int lightest = weights.lightest();
      if (weights.of(lightest) >= rules.fitness()) {
        if (!byAge && slots.size() > rules.windowSize()) {
          drop(lightest);
        }
        break;
      }
      drop(lightest);
    }
    if (slots.size() > rules.windowSize()) {
      drop(slots.oldest());
    }
  }

  /**
   * A column that has never had a value does not count. A lone word or category may get company.
   */
  private boolean hasOneFeature(Features x) {
    return shape.featureCount() - x.missing().length == 1
        && x.size() == 1
        && !window.ranges().isBinary()
        && window.ranges().usedCount() == 1;
  }

  private void rejuvenate(Labels truth) {
    double windowAccuracy = fadedRows == 0 ? 0 : fadedHits / fadedRows;
    for (int rank = 0; rank < neighbours.size(); rank++) {
      int slot = neighbours.id(rank);
      double weight = 1;
      if (rules.rejuvenation() == Rejuvenation.ACCURACY) {
        double merit = agreement(labels[slot].present(), labels[slot], truth) - windowAccuracy;
        weight = Math.max(0, Math.min(1, weights.of(slot) + merit));
      }
      weights.set(slot, weight);
    }
    fadedHits = ACCURACY_FADING * fadedHits + agreement(predicted, truth, truth);
    fadedRows = ACCURACY_FADING * fadedRows + 1;
  }

  /** Compares a labelset with the truth, on the labels that are known there and in its source. */
  private double agreement(long[] labelset, Labels source, Labels truth) {
    int compared = Math.max(source.count(), truth.count());
    int differing = 0;
    for (int word = 0; word < Math.max(labelset.length, truth.present().length); word++) {
      long missing = source.missingWord(word) | truth.missingWord(word);
      compared -= Long.bitCount(missing);
      differing += Long.bitCount((word(labelset, word) ^ word(truth.present(), word)) & ~missing);
    }
    if (differing == 0) {
      return 1;
    }
    return rules.agreement() == Agreement.SHARE ? (compared - differing) / (double) compared : 0;
  }

  private void place(int slot, Labels y, double weight) {
    if (labels.length < window.slots().capacity()) {
      labels = Arrays.copyOf(labels, window.slots().capacity());
    }
    labels[slot] = y;
    if (predicted.length < y.present().length) {
      predicted = new long[y.present().length];
    }
    weights.set(slot, weight);
  }

  private void drop(int slot) {
    window.remove(slot);
    weights.clear(slot);
    labels[slot] = null;
  }

  @Override
  public void forget(long age) {
    for (int slot = window.slots().oldest();
        slot != Slots.NONE;
        slot = window.slots().newer(slot)) {
      if (window.age(slot) == age) {
        drop(slot);
        answered = null;
        return;
      }
    }
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    window.rewrite(change);
    answered = null;
  }

  @Override
  public List<Neighbour> explain(Features x) {
    predict(x, unasked);
    List<Neighbour> found = new ArrayList<>();
    for (int rank = 0; rank < neighbours.size(); rank++) {
      found.add(new Neighbour(exemplar(neighbours.id(rank)), neighbours.distance(rank)));
    }
    return found;
  }

  @Override
  public List<Exemplar> window() {
    return Arrays.stream(window.slots().inOrder()).mapToObj(this::exemplar).toList();
  }

  private Exemplar exemplar(int slot) {
    return new Exemplar(
        "window", window.age(slot), weights.of(slot), window.features(slot), labels[slot]);
  }

  @Override
  public void persist(Archive archive) {
    fadedHits = archive.real(fadedHits);
    fadedRows = archive.real(fadedRows);
    window.persist(archive);
    for (int slot : window.slots().inOrder()) {
      if (archive.isLoading()) {
        place(slot, Labels.persist(archive, null), archive.real(0));
      } else {
        Labels.persist(archive, labels[slot]);
        archive.real(weights.of(slot));
      }
    }
  }
}

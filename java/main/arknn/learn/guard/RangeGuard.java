package arknn.learn.guard;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.Refitting;
import arknn.learn.Rewritable;
import arknn.learn.TranslatingLearner;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Shields a learner from outliers, sentinels, gaps, offsets and the scale of weights. Rows without
 * these reach it as they are.
 *
 * <p>What is wrong with a row may show only later, so the learner's stored rows are then {@link
 * Rewritable rewritten}. A learner behind a projection keeps no rows that could be. It is trained
 * anew if it has only just begun, and it keeps its offsets, which a projection only moves.
 */
public final class RangeGuard extends TranslatingLearner {
  private static final int MOST_REPLAYED = 64;

  private final Supplier<? extends OwnLearner> learners;
  private final RobustRanges ranges;
  private final RelativeWeights weights = new RelativeWeights();
  private OwnLearner inner;
  private List<Row> firstRows; // Null unless the learner can still be trained anew.

  /** Guards the first of {@code learners}, which must all be new and alike. */
  public RangeGuard(Shape shape, Supplier<? extends OwnLearner> learners) {
    this.learners = learners;
    inner = learners.get();
    boolean rewritable = inner.as(Rewritable.class).isPresent();
    ranges = new RobustRanges(shape, rewritable);
    firstRows = rewritable ? null : new ArrayList<>();
  }

  @Override
  public void predict(Features x, Forecast out) {
    predict(x, UNKNOWN_LAG, out);
  }

  @Override
  public void predict(Features x, int lag, Forecast out) {
    inner.predict(ranges.admit(x), lag, out);
  }

  @Override
  public void train(Row row) {
    train(row, UNKNOWN_LAG);
  }

  @Override
  public void train(Row row, int lag) {
    double weight = weights.next(row.weight());
    inner.train(new Row(ranges.admit(row.features()), row.labels(), weight), lag);
    if (firstRows != null) {
      firstRows.add(new Row(row.features(), row.labels(), weight));
      firstRows = firstRows.size() > MOST_REPLAYED ? null : firstRows;
    }
    if (ranges.observeLast()) {
      review();
    }
  }

  private void review() {
    UnaryOperator<Features> change = ranges.review();
    if (change == null) {
      return;
    }
    if (firstRows == null) {
      inner.as(Rewritable.class).ifPresent(learner -> learner.rewrite(change));
      inner.as(Refitting.class).ifPresent(Refitting::refitSoon);
    } else {
      inner = learners.get();
      for (Row row : firstRows) {
        inner.train(new Row(change.apply(row.features()), row.labels(), row.weight()));
      }
    }
    ranges.settle();
  }

  @Override
  public int[] trainingOrder(List<Labels> table) {
    return inner.trainingOrder(table);
  }

  @Override
  protected OwnLearner inner() {
    return inner;
  }

  @Override
  protected Features inward(Features x) {
    return ranges.admit(x);
  }

  @Override
  protected Features outward(Features stored) {
    return projectedWidth() > 0 ? stored : ranges.restore(stored);
  }

  @Override
  public void persist(Archive archive) {
    inner.persist(archive);
    if (archive.format() == 1) {
      ranges.inherit();
      firstRows = null;
      return;
    }
    ranges.persist(archive);
    weights.persist(archive);
    firstRows = archive.flag(firstRows != null) ? archive.list(firstRows, Row::persist) : null;
  }

  @Override
  public String toString() {
    return inner.toString();
  }
}

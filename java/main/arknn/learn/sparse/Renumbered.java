package arknn.learn.sparse;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.Rewritable;
import arknn.learn.TranslatingLearner;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Gives a learner the features that it has met under small numbers, so that its memory follows its
 * rows and not the data's width. The first few thousand keep their own numbers. The others are
 * numbered as they appear, and lose their numbers some time after the last row with them has left.
 */
public final class Renumbered extends TranslatingLearner implements Rewritable {
  private static final int KEPT_AS_THEY_ARE = 8192;
  private static final int SPARE_NUMBERS = 16_384;
  private static final int UNDECIDED = -1;

  private final Shape shape;
  private final OwnLearner inner;
  private final Rewritable stored;
  private int firstRenumbered = UNDECIDED;
  private FeatureNumbers numbers = new FeatureNumbers();
  private int mostNumbers = SPARE_NUMBERS;

  // Test-then-train brings each row twice. Its new features have their numbers only on loan until
  // it is trained on.
  private Features lastGiven;
  private Features lastRenumbered;
  private int[] newcomers = {};
  private int newcomerCount;

  private final Features.Builder builder = new Features.Builder();
  private long[] sortKeys = {};

  /** The learner must be {@link Rewritable}, and take rows of any width. */
  public Renumbered(Shape shape, OwnLearner inner) {
    this.shape = shape;
    this.inner = inner;
    stored = inner.as(Rewritable.class).orElseThrow();
  }

  /** The width for which the inner learner may prepare before it has seen a row. */
  public static int likelyWidth(Shape shape) {
    return shape.featureCount() <= KEPT_AS_THEY_ARE ? shape.featureCount() : 0;
  }

  @Override
  public void predict(Features x, Forecast out) {
    inner.predict(inward(x), out);
  }

  @Override
  public void train(Row row) {
    Features x = row.features();
    if (firstRenumbered == UNDECIDED) {
      boolean narrow = x.size() == 0 || x.index(x.size() - 1) < KEPT_AS_THEY_ARE;
      firstRenumbered = narrow ? Math.max(KEPT_AS_THEY_ARE, 2 * x.size()) : 2 * x.size();
    }
    if (keepsItsNumbers(x)) {
      inner.train(row);
      return;
    }
    inner.train(new Row(renumberedForGood(x), row.labels(), row.weight()));
    if (numbers.size() > mostNumbers) {
      dropUnusedNumbers();
    }
  }

  private boolean keepsItsNumbers(Features x) {
    int[] missing = x.missing();
    return (x.size() == 0 || x.index(x.size() - 1) < firstRenumbered)
        && (missing.length == 0 || missing[missing.length - 1] < firstRenumbered);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing the values would cost as much as the work.
  @Override
  protected Features inward(Features x) {
    if (firstRenumbered == UNDECIDED || keepsItsNumbers(x)) {
      return x;
    }
    if (x != lastGiven) {
      newcomerCount = 0;
      lastRenumbered = mapped(x, this::numberOrLoan);
      lastGiven = x;
    }
    return lastRenumbered;
  }

  private Features renumberedForGood(Features x) {
    if (keepsItsNumbers(x)) {
      return x;
    }
    Features renumbered = inward(x);
    for (int i = 0; i < newcomerCount; i++) {
      numbers.add(newcomers[i]);
    }
    lastGiven = null;
    return renumbered;
  }

  private int numberOrLoan(int feature) {
    int number = numbers.numberOf(feature);
    if (number != FeatureNumbers.ABSENT) {
      return firstRenumbered + number;
    }
    if (newcomerCount == newcomers.length) {
      newcomers = Arrays.copyOf(newcomers, 2 * newcomerCount + 16);
    }
    newcomers[newcomerCount] = feature;
    return firstRenumbered + numbers.size() + newcomerCount++;
  }

  @Override
  protected Features outward(Features x) {
    return keepsItsNumbers(x) ? x : mapped(x, number -> numbers.feature(number - firstRenumbered));
  }

  /** The row with each feature from {@link #firstRenumbered} on mapped, once, and sorted anew. */
  private Features mapped(Features x, IntUnaryOperator map) {
    int[] missing = x.missing();
    if (sortKeys.length < x.size() + missing.length) {
      sortKeys = new long[2 * (x.size() + missing.length)];
    }
    int count = 0;
    for (int p = 0, gap = 0; p < x.size() || gap < missing.length; ) {
      int withValue = p < x.size() ? x.index(p) : Integer.MAX_VALUE;
      int feature = gap < missing.length ? Math.min(withValue, missing[gap]) : withValue;
      long target = feature < firstRenumbered ? feature : map.applyAsInt(feature);
      // A key's low half is the position of the value plus one, or 0 for a gap.
      if (gap < missing.length && missing[gap] == feature) {
        sortKeys[count++] = target << 32;
        gap++;
      }
      if (withValue == feature) {
        sortKeys[count++] = target << 32 | ++p;
      }
    }
    int inOrder = 0;
    while (inOrder < count && sortKeys[inOrder] >>> 32 < firstRenumbered) {
      inOrder++;
    }
    Arrays.sort(sortKeys, inOrder, count);
    for (int i = 0; i < count; i++) {
      int position = (int) sortKeys[i] - 1;
      builder.add((int) (sortKeys[i] >>> 32), position < 0 ? Double.NaN : x.value(position));
    }
    return builder.build();
  }

  private void dropUnusedNumbers() {
    BitSet used = new BitSet();
    for (Exemplar row : inner.window()) {
      Features y = row.features();
      for (int p = 0; p < y.size(); p++) {
        used.set(y.index(p));
      }
      Arrays.stream(y.missing()).forEach(used::set);
    }
    FeatureNumbers before = numbers;
    numbers = new FeatureNumbers();
    int[] after = new int[before.size()];
    for (int number = 0; number < after.length; number++) {
      if (used.get(firstRenumbered + number)) {
        after[number] = firstRenumbered + numbers.size();
        numbers.add(before.feature(number));
      }
    }
    mostNumbers = 2 * numbers.size() + SPARE_NUMBERS;
    if (numbers.size() < before.size()) {
      stored.rewrite(y -> mapped(y, number -> after[number - firstRenumbered]));
    }
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    stored.rewrite(y -> renumberedForGood(change.apply(outward(y))));
  }

  @Override
  protected OwnLearner inner() {
    return inner;
  }

  @Override
  public void persist(Archive archive) {
    inner.persist(archive);
    if (archive.format() == 1) {
      firstRenumbered = Math.max(KEPT_AS_THEY_ARE, shape.featureCount());
      return;
    }
    firstRenumbered = archive.integer(firstRenumbered);
    mostNumbers = archive.integer(mostNumbers);
    int[] features = archive.ints(numbers.toArray());
    if (archive.isLoading()) {
      Arrays.stream(features).forEach(numbers::add);
    }
  }
}

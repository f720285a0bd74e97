package arknn.adapt.options;

import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.guard.RangeGuard;
import com.github.javacliparser.MultiChoiceOption;
import java.util.function.Supplier;

/** The option that puts a {@link RangeGuard} in front of a learner, or leaves it out. */
public final class RangeOptions {
  private enum Treatment {
    ROBUST,
    LITERAL
  }

  private RangeOptions() {}

  public static MultiChoiceOption of() {
    return EnumOptions.of(
        "ranges",
        'g',
        "Whether outliers, sentinels, gaps, offsets and the scale of weights are guarded against.",
        Treatment.ROBUST,
        "they cannot hide a feature or empty the window",
        "every value and weight counts as it stands, and a missing value as 0, as in the papers");
  }

  /** One of {@code learners}, guarded if the option says so. */
  public static OwnLearner apply(
      MultiChoiceOption option, Shape shape, Supplier<? extends OwnLearner> learners) {
    return EnumOptions.chosen(option, Treatment.class) == Treatment.ROBUST
        ? new RangeGuard(shape, learners)
        : learners.get();
  }
}

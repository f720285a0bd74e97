package arknn.adapt.options;

import arknn.learn.adjusting.RowScore;
import com.github.javacliparser.MultiChoiceOption;
import java.util.Arrays;
import java.util.List;

/** The option that picks a {@link RowScore}, with the names that the authors' commands use. */
public final class RowScoreOptions {
  private static final String[] NAMES = {
    "Subset Accuracy", "Hamming Score", "Accuracy", "Precision", "Recall", "F-measure"
  };
  private static final String[] MEANINGS = {
    "1 if every label is right, else 0",
    "the share of labels that are right",
    "the labels both predicted and present, over those that are either",
    "the share of the predicted labels that are present",
    "the share of the present labels that are predicted",
    "the harmonic mean of precision and recall"
  };

  private RowScoreOptions() {}

  /** Offers the scores up to and including {@code last}. */
  public static MultiChoiceOption of(String purpose, RowScore last, RowScore preset) {
    List<RowScore> scores = List.of(RowScore.values());
    int count = scores.indexOf(last) + 1;
    return new MultiChoiceOption(
        "metric",
        'e',
        purpose,
        Arrays.copyOf(NAMES, count),
        Arrays.copyOf(MEANINGS, count),
        scores.indexOf(preset));
  }
}

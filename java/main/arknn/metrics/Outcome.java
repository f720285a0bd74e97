package arknn.metrics;

import arknn.data.Forecast;
import arknn.data.Labels;
import java.util.Arrays;

/** How one prediction went, label by label. It lists only the labels in question. */
final class Outcome {
  private static final int[] NONE = {};

  int[] hits = NONE;
  int[] falseAlarms = NONE;
  int[] misses = NONE;
  int[] unknown = NONE;

  /** The row's own metrics, in its scorer's order. */
  double[] values;

  /** The parts of those metrics that depend on the number of labels; see {@link LabelTerm}. */
  double[] terms = {};

  Outcome(Labels truth, Forecast forecast) {
    long[] present = truth.present();
    long[] predicted = forecast.predicted();
    for (int word = 0; word < Math.max(present.length, predicted.length); word++) {
      long is = wordOf(present, word);
      long said = wordOf(predicted, word);
      long missing = truth.missingWord(word);
      if ((is | said | missing) != 0) {
        hits = with(hits, word, is & said);
        falseAlarms = with(falseAlarms, word, said & ~is & ~missing);
        misses = with(misses, word, is & ~said);
        unknown = with(unknown, word, missing);
      }
    }
  }

  /** A word of a label set that may be shorter than the others, because it is older. */
  static long wordOf(long[] set, int word) {
    return word < set.length ? set[word] : 0;
  }

  private static int[] with(int[] labels, int word, long more) {
    if (more == 0) {
      return labels;
    }
    int[] longer = Arrays.copyOf(labels, labels.length + Long.bitCount(more));
    int at = labels.length;
    for (long rest = more; rest != 0; rest &= rest - 1) {
      longer[at++] = 64 * word + Long.numberOfTrailingZeros(rest);
    }
    return longer;
  }

  int presentCount() {
    return hits.length + misses.length;
  }
}

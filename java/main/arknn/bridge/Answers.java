package arknn.bridge;

import arknn.data.Bits;
import arknn.data.Forecast;
import arknn.data.Labels;
import java.util.Arrays;

/** The answers for some rows, as compressed sparse rows of labels and their probabilities. */
public final class Answers {
  /** What an answer holds. */
  public enum Form {
    /** The labels that are predicted, in the order of their indices. */
    PREDICTED,
    /** Every label whose probability may be above 0. */
    SCORES,
    /** The labels of {@link Model#tags}. */
    TAGS,
    /**
     * One score: 1 if the row's known labels are all predicted rightly, 0 if not, NaN if none is.
     */
    HIT
  }

  final Form form;
  private final int top;
  private final double threshold;
  private int[] counts = new int[4];
  int[] labels = new int[4];
  double[] scores = new double[4];
  private int rows;
  int size;

  /** The limits are those of {@link Model#tags}. */
  public Answers(String form, int top, double threshold) {
    this.form = Form.valueOf(form);
    this.top = top;
    this.threshold = threshold;
  }

  void add(Model model, Forecast forecast, Labels truth) {
    int before = size;
    if (form == Form.HIT) {
      add(0, truth.isUnknown() ? Double.NaN : isHit(model, forecast, truth) ? 1 : 0);
    } else if (form == Form.TAGS) {
      for (int label : LabelChoice.likeliest(model.plan(), forecast, top, threshold)) {
        add(label, forecast.score(label));
      }
    } else {
      long[] chosen = form == Form.SCORES ? forecast.scored() : forecast.predicted();
      for (int label = Bits.next(chosen, 0); label >= 0; label = Bits.next(chosen, label + 1)) {
        if (model.plan().isLive(label)) {
          add(label, forecast.score(label));
        }
      }
    }
    counts = rows < counts.length ? counts : Arrays.copyOf(counts, 2 * rows);
    counts[rows++] = size - before;
  }

  private static boolean isHit(Model model, Forecast forecast, Labels truth) {
    for (int label = 0; label < truth.count(); label++) {
      boolean predicted = forecast.predicts(label) && model.plan().isLive(label);
      if (truth.isKnown(label) && truth.has(label) != predicted) {
        return false;
      }
    }
    return true;
  }

  private void add(int label, double score) {
    if (size == labels.length) {
      labels = Arrays.copyOf(labels, 2 * size);
      scores = Arrays.copyOf(scores, 2 * size);
    }
    labels[size] = label;
    scores[size++] = score;
  }

  /** How many labels each row has. */
  public int[] counts() {
    return Arrays.copyOf(counts, rows);
  }

  public int[] labels() {
    return Arrays.copyOf(labels, size);
  }

  public double[] scores() {
    return Arrays.copyOf(scores, size);
  }

  public void clear() {
    rows = 0;
    size = 0;
  }
}

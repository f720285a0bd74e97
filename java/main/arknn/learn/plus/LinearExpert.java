package arknn.learn.plus;

import arknn.data.Labels;
import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.Arrays;

/** A logistic regression for each label, trained by AdaGrad on the labels that it gets wrong. */
final class LinearExpert {
  /** Columns share rows of the table beyond this, which holds it to about 32 MB. */
  private static final int MOST_WEIGHTS = 1 << 22;

  private static final float RATE = 1.1f;
  private static final float DAMPING = 0.2f;
  private static final float KEEP = 0.998f; // Of past squared steps, so that learning never stops.
  private static final float MARGIN = 1; // A present label is pushed this much further.
  private static final float SETTLED = 3; // A logit this far on the right side teaches nothing.
  private static final float LEAST_RELEVANCE = 0.5f;

  private final int width;
  private final int labelCount;
  private final int lanes;
  private final float[][] table; // For each column: the labels' weights, then their squared steps.
  private int filled;

  private final float[] blank;
  private final int[] wrong;
  private final float[] errors;
  private float[][] queued = {};

  /** Points have {@code width} columns, and as many again for their squares. */
  LinearExpert(int width, int labelCount) {
    this.width = width;
    this.labelCount = labelCount;
    lanes = Kernels.roundUp(labelCount);
    table = new float[(int) Math.max(1, Math.min(2L * width, MOST_WEIGHTS / lanes))][];
    blank = new float[lanes];
    wrong = new int[labelCount];
    errors = new float[labelCount];
  }

  private int place(int column) {
    return column < table.length ? column : column % table.length;
  }

  /** Adds the evidence of {@code x} to each label's logit. */
  void addEvidence(Point x, float[] logits) {
    if (queued.length < x.size) {
      queued = new float[x.columns.length][];
    }
    for (int p = 0; p < x.size; p++) {
      float[] weights = table[place(x.columns[p])];
      queued[p] = weights == null ? blank : weights;
    }
    Kernels.active().addProducts(queued, x.values, x.size, logits, lanes);
  }

  void learn(Point x, float[] logits, Labels truth, float rowWeight) {
    int count = 0;
    for (int label = 0; label < labelCount; label++) {
      boolean present = truth.has(label);
      float lead = present ? logits[label] - MARGIN : -logits[label];
      if (lead < SETTLED && truth.isKnown(label)) {
        wrong[count] = label;
        errors[count++] = (present ? rowWeight : -rowWeight) * Curves.sigmoid(-lead);
      }
    }
    for (int p = 0; count > 0 && p < x.size; p++) {
      int place = place(x.columns[p]);
      if (table[place] == null) {
        table[place] = new float[lanes + labelCount];
        filled++;
      }
      update(table[place], x.values[p], count);
    }
  }

  private void update(float[] weights, float value, int count) {
    for (int i = 0; i < count; i++) {
      float step = errors[i] * value;
      float squares = KEEP * weights[lanes + wrong[i]] + step * step;
      weights[lanes + wrong[i]] = squares;
      weights[wrong[i]] += RATE * step / Curves.sqrt(squares + DAMPING);
    }
  }

  /** Shrinks the weights by {@code factor}, and lets them learn quickly again. */
  void age(float factor) {
    for (float[] weights : table) {
      for (int i = 0; weights != null && i < weights.length; i++) {
        weights[i] *= i < lanes ? factor : factor * factor * factor;
      }
    }
  }

  /** For each column, a number near 1 that grows with the length of its weights. */
  float[] relevance() {
    float[] squares = new float[table.length];
    float total = 1e-9f;
    for (int place = 0; place < table.length; place++) {
      float square = 0;
      for (int label = 0; table[place] != null && label < labelCount; label++) {
        square += table[place][label] * table[place][label];
      }
      squares[place] = square;
      total += square;
    }
    float[] relevance = new float[width];
    for (int column = 0; column < width; column++) {
      float square = squares[place(column)] + squares[place(width + column)];
      relevance[column] = Curves.sqrt(LEAST_RELEVANCE + square * filled / total);
    }
    return relevance;
  }

  void persist(Archive archive) {
    Arrays.setAll(table, place -> archive.floats(table[place]));
    filled = archive.integer(filled);
  }
}

package arknn.learn.plus;

import arknn.search.linked.Point;
import arknn.simd.Kernels;
import arknn.simd.RowKernels;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * A logistic regression for each label, trained by AdaGrad on the labels that it gets wrong. It
 * sees a point at unit length, and the squares of its z-scores, with which it can learn that a
 * label needs a value in the middle of its range.
 */
final class LinearExpert {
  static final float RATE = 1.3f;
  static final float DAMPING = 0.1f;

  private static final float PRIOR_SHARE = 0.8f;
  private static final float SQUARE_GAIN = 0.4f;
  private static final float MARGIN = 1; // A present label is pushed this much further.
  private static final float SETTLED = 3; // A logit this far on the right side teaches nothing.
  private static final float GREATEST_LOGIT = 10;
  private static final float LEAST_RELEVANCE = 0.25f;

  /** The logit of each label in question, by its position there. */
  float[] logits = {};

  private final Scaler scaler;
  private final Census census;
  private final SparseWeights sparse = new SparseWeights();
  private int labelCount;

  // The dense inputs are the places and then their squares. For each label, the table has a weight
  // for each input, and then their squared steps.
  private int[] common = {Numbering.ABSENT};
  private float[] inputs = new float[Kernels.BLOCK];
  private float[] squareGains = {0};
  private float[] table = {};

  private float gain;
  private int[] wrong = {};
  private float[] errors = {};

  LinearExpert(Scaler scaler, Census census) {
    this.scaler = scaler;
    this.census = census;
  }

  void widen(int newLabelCount) {
    labelCount = newLabelCount;
    sparse.widen(scaler.columnCount(), labelCount);
    if (labelCount > wrong.length) {
      wrong = new int[labelCount + labelCount / 4];
      errors = new float[wrong.length];
      logits = Arrays.copyOf(logits, wrong.length + Kernels.BLOCK);
    }
    if (labelCount * stride() > table.length) {
      table = Arrays.copyOf(table, Math.multiplyExact(wrong.length, stride()));
    }
  }

  private int stride() {
    return 2 * inputs.length;
  }

  /** Takes the point that the next calls are about. */
  void read(Point x) {
    float square = 0;
    int places = common.length;
    for (int place = 0; place < places; place++) {
      square += x.dense[place] * x.dense[place];
    }
    for (int p = 0; p < x.size; p++) {
      square += x.values[p] * x.values[p];
    }
    gain = 1 / Curves.sqrt(square);
    for (int place = 0; place < places; place++) {
      float z = x.dense[place];
      inputs[place] = gain * z;
      inputs[places + place] = gain * squareGains[place] * (z * z - 1);
    }
  }

  /** Reads a point, and weighs its sparse part for all labels. */
  void consider(Point x) {
    read(x);
    sparse.sum(x, gain);
  }

  void nominate(Question question) {
    sparse.nominate(question);
  }

  /** Sets the {@link #logits} for the point last considered. */
  void score(Question question) {
    RowKernels.active()
        .dots(inputs, inputs.length, table, stride(), question.labels, question.count, logits);
    for (int i = 0; i < question.count; i++) {
      int label = question.labels[i];
      float logit = logits[i] + sparse.evidence(label) + PRIOR_SHARE * census.prior(label);
      logits[i] = Curves.clip(logit, GREATEST_LOGIT);
    }
  }

  /** Corrects the last logits. The point is the one last read. */
  void learn(Point x, Question question, Example example, float weight) {
    int count = 0;
    for (int label : example.labelset.members) {
      float lead = logits[question.position(label)] - MARGIN;
      logits[question.position(label)] = -SETTLED;
      if (lead < SETTLED) {
        wrong[count] = label;
        errors[count++] = weight * Curves.sigmoid(-lead);
      }
    }
    for (int label : example.labelset.unknown) {
      if (question.position(label) != Question.NOT_ASKED) {
        logits[question.position(label)] = -SETTLED;
      }
    }
    for (int i = 0; i < question.count; i++) {
      if (logits[i] > -SETTLED) {
        wrong[count] = question.labels[i];
        errors[count++] = -weight * Curves.sigmoid(logits[i]);
      }
    }
    step(x, wrong, errors, count);
    example.addErrors(wrong, errors, count);
  }

  /** Takes back the steps that a row has caused, as far as they can still be told. */
  void unlearn(Point x, Example example) {
    read(x);
    for (int i = 0; i < example.taught.length; i++) {
      for (int input = 0, at = stride() * example.taught[i]; input < inputs.length; input++) {
        undoStep(table, at + input, inputs.length, example.errors[i] * inputs[input]);
      }
    }
    sparse.unlearn(x, gain, example.taught, example.errors);
  }

  static void undoStep(float[] table, int at, int toSquares, float step) {
    AdaGrad.undo(table, at, toSquares, step, RATE, DAMPING);
  }

  private void step(Point x, int[] labels, float[] byHowMuch, int count) {
    for (int i = 0; i < count; i++) {
      RowKernels.active()
          .adaGrad(
              inputs, 0, inputs.length, byHowMuch[i], RATE, DAMPING, table, stride() * labels[i]);
    }
    if (count > 0) {
      sparse.learn(x, gain, labels, byHowMuch, count);
    }
  }

  /** Shrinks the weights by {@code factor}, and lets them learn quickly again. */
  void age(float factor) {
    float ofSquares = factor * factor * factor;
    for (int at = 0; at < table.length; at++) {
      table[at] *= at % stride() < inputs.length ? factor : ofSquares;
    }
    sparse.scale(factor, ofSquares);
  }

  /** Keeps only these columns, numbered anew in this order. */
  void keepOnly(int[] columns) {
    sparse.keepOnly(columns);
    Numbering kept = new Numbering();
    Arrays.stream(columns).forEach(kept::add);
    common = Arrays.stream(common).map(kept::find).toArray();
  }

  /** Follows the scaler to its new places. A column that changes parts starts afresh. */
  void rearrange() {
    int[] old = common;
    int oldLength = inputs.length;
    float[] oldTable = table;
    takePlaces();
    if (Arrays.equals(old, common)) {
      return;
    }
    table = new float[Math.multiplyExact(wrong.length, stride())];
    for (int from = 0; from < old.length; from++) {
      int to = old[from] == Numbering.ABSENT ? Scaler.SPARSE : scaler.place(old[from]);
      for (int half = 0; (from == 0 || to != Scaler.SPARSE) && half < 2 * labelCount; half++) {
        table[half * inputs.length + to] = oldTable[half * oldLength + from];
        table[half * inputs.length + common.length + to] =
            oldTable[half * oldLength + old.length + from];
      }
    }
    for (int place = 1; place < common.length; place++) {
      sparse.clear(common[place]);
    }
  }

  private void takePlaces() {
    common = scaler.common();
    inputs = new float[Kernels.roundUp(2 * common.length)];
    squareGains = new float[common.length];
    for (int place = 0; place < common.length; place++) {
      squareGains[place] = scaler.isGraded(place) ? SQUARE_GAIN : 0;
    }
  }

  /** For each column, a number near 1 that grows with the squares of its weights. */
  float[] relevance() {
    float[] squares = new float[scaler.columnCount()];
    for (int column = 0; column < squares.length; column++) {
      squares[column] = sparse.square(column);
    }
    for (int label = 0; label < labelCount; label++) {
      for (int place = 1; place < common.length; place++) {
        float plain = table[stride() * label + place];
        float squared = table[stride() * label + common.length + place];
        squares[common[place]] += plain * plain + squared * squared;
      }
    }
    float total = 1e-9f;
    for (float square : squares) {
      total += square;
    }
    for (int column = 0; column < squares.length; column++) {
      squares[column] = LEAST_RELEVANCE + squares[column] * squares.length / total;
    }
    return squares;
  }

  /** Zeroes a column's weights; {@link Numbering#ABSENT} stands for the constant. */
  void clear(int column) {
    for (int label = 0; label < labelCount && isDense(column); label++) {
      set(column, false, label, 0, 0);
      set(column, true, label, 0, 0);
    }
    if (column != Numbering.ABSENT) {
      sparse.clear(column);
    }
  }

  private boolean isDense(int column) {
    return column == Numbering.ABSENT || scaler.place(column) != Scaler.SPARSE;
  }

  /** Sets a weight of a column that was cleared, or of its square, and its squared steps. */
  void set(int column, boolean ofSquare, int label, float weight, float squares) {
    if (isDense(column)) {
      int place = column == Numbering.ABSENT ? 0 : scaler.place(column);
      int at = stride() * label + place + (ofSquare ? common.length : 0);
      table[at] = weight;
      table[at + inputs.length] = squares;
    } else if (!ofSquare) {
      sparse.set(column, label, weight, squares);
    }
  }

  /** The scaler must be loaded first. */
  void persist(Archive archive, int savedLabelCount) {
    takePlaces();
    widen(savedLabelCount);
    float[] used = archive.floats(Arrays.copyOf(table, labelCount * stride()));
    System.arraycopy(used, 0, table, 0, used.length);
    sparse.persist(archive, scaler.columnCount());
  }
}

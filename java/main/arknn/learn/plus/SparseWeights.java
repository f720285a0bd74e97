package arknn.learn.plus;

import arknn.search.linked.Point;
import arknn.simd.Kernels;
import arknn.simd.RowKernels;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * The linear model's weights for sparse columns. A column has a short list of the labels that it
 * has been evidence about. Once that is long, the first labels move to an array for the kernels. So
 * neither time nor memory grows with columns times labels.
 */
final class SparseWeights {
  private static final int MOST_LANES = 256;
  private static final int MOST_LISTED = 64;
  private static final int LANES_PER_LISTED = 8;
  private static final int MOST_IN_ARRAYS = 1 << 22;
  private static final float LEAST_ERROR_TO_LIST = 0.1f;

  // A list is its number of entries, and then each entry's label, weight and squared steps.
  private static final int ENTRY = 3;

  private float[][] lists = {};
  private float[][] arrays = {}; // The weights of the first labels, and then their squared steps.
  private int arrayCount;
  private int lanes = Kernels.BLOCK;
  private int labelCount;

  private float[] sums = new float[Kernels.BLOCK];
  private int[] touched = {};
  private int touchedCount;

  @SuppressWarnings(
      "UnusedVariable") // It keeps the loop that only reads from being optimised away.
  private int fetched;

  private int[] wrongAt = {}; // For each label, one more than its position among the errors.
  private int[] metIn = {};
  private float[][] queued = {};
  private float[] queuedValues = {};

  void widen(int columnCount, int newLabelCount) {
    if (columnCount > lists.length) {
      lists = Arrays.copyOf(lists, columnCount + columnCount / 2);
      arrays = Arrays.copyOf(arrays, lists.length);
    }
    labelCount = newLabelCount;
    if (labelCount > wrongAt.length) {
      wrongAt = new int[Kernels.roundUp(labelCount + labelCount / 2)];
      sums = Arrays.copyOf(sums, Math.max(lanes, wrongAt.length));
    }
    while (lanes < Math.min(labelCount, MOST_LANES)) {
      int wider = Math.min(MOST_LANES, Kernels.roundUp(lanes + lanes / 4));
      for (int column = 0; column < arrays.length; column++) {
        if (arrays[column] != null) {
          float[] array = new float[2 * wider];
          System.arraycopy(arrays[column], 0, array, 0, lanes);
          System.arraycopy(arrays[column], lanes, array, wider, lanes);
          arrays[column] = array;
        }
      }
      lanes = wider;
      sums = Arrays.copyOf(sums, Math.max(sums.length, lanes));
    }
  }

  /** Sums each label's evidence in {@code gain} times the point's sparse part. */
  void sum(Point x, float gain) {
    Arrays.fill(sums, 0, lanes, 0);
    for (int i = 0; i < touchedCount; i++) {
      sums[touched[i]] = 0;
    }
    touchedCount = 0;
    if (queued.length < x.size) {
      queued = new float[x.columns.length][];
      queuedValues = new float[queued.length];
    }
    // A loop that only reads the weights lets their cache misses overlap.
    for (int p = 0; p < x.size; p++) {
      float[] list = lists[x.columns[p]];
      float[] array = arrays[x.columns[p]];
      fetched += (list == null ? 0 : list.length) + (array == null ? 0 : array.length);
    }
    int count = 0;
    for (int p = 0; p < x.size; p++) {
      int column = x.columns[p];
      if (arrays[column] != null) {
        queued[count] = arrays[column];
        queuedValues[count++] = gain * x.values[p];
      }
      if (lists[column] != null) {
        addList(lists[column], gain * x.values[p]);
      }
    }
    Kernels.active().addProducts(queued, queuedValues, count, sums, lanes);
  }

  private void addList(float[] list, float value) {
    int end = end(list);
    if (labelCount <= lanes) {
      for (int at = 1; at < end; at += ENTRY) {
        sums[label(list, at)] += value * list[at + 1];
      }
      return;
    }
    if (touchedCount + MOST_LISTED >= touched.length) {
      touched = Arrays.copyOf(touched, 2 * (touchedCount + MOST_LISTED));
    }
    for (int at = 1; at < end; at += ENTRY) {
      int label = label(list, at);
      touched[touchedCount] = label;
      touchedCount += label >= lanes && sums[label] == 0 ? 1 : 0;
      sums[label] += value * list[at + 1] + RowKernels.TINY;
    }
  }

  private static int end(float[] list) {
    return 1 + ENTRY * (int) list[0];
  }

  private static int label(float[] list, int at) {
    return (int) list[at];
  }

  /** A label's evidence in the last {@link #sum}. */
  float evidence(int label) {
    return sums[label];
  }

  void nominate(Question question) {
    for (int label = 0; label < Math.min(lanes, labelCount); label++) {
      question.nominate(label, sums[label]);
    }
    for (int i = 0; i < touchedCount; i++) {
      if (sums[touched[i]] > 0) {
        question.nominate(touched[i], sums[touched[i]]);
      }
    }
  }

  /** One AdaGrad step for each of the first {@code count} labels. */
  void learn(Point x, float gain, int[] labels, float[] errors, int count) {
    if (metIn.length <= count) {
      metIn = new int[2 * count + 1];
    }
    for (int i = 0; i < count; i++) {
      wrongAt[labels[i]] = i + 1;
      metIn[i + 1] = -1;
    }
    for (int p = 0; p < x.size; p++) {
      int column = x.columns[p];
      float value = gain * x.values[p];
      // Most words never come again, so a list that is long from its first row stays a list.
      if (lists[column] != null && lists[column][0] * LANES_PER_LISTED > lanes) {
        moveToArray(column);
      }
      float[] list = lists[column];
      for (int at = 1, end = list == null ? 0 : end(list); at < end; at += ENTRY) {
        int wrong = wrongAt[label(list, at)];
        if (wrong > 0) {
          step(list, at + 1, 1, errors[wrong - 1] * value);
          metIn[wrong] = p;
        }
      }
      for (int i = 0; i < count; i++) {
        if (arrays[column] != null && labels[i] < lanes) {
          if (metIn[i + 1] != p) {
            step(arrays[column], labels[i], lanes, errors[i] * value);
          }
        } else if (metIn[i + 1] != p && Math.abs(errors[i]) >= LEAST_ERROR_TO_LIST) {
          list(column, labels[i], errors[i] * value);
        }
      }
    }
    for (int i = 0; i < count; i++) {
      wrongAt[labels[i]] = 0;
    }
  }

  /** Takes back the steps along these errors, from the weights that there are. */
  void unlearn(Point x, float gain, int[] labels, float[] errors) {
    for (int p = 0; p < x.size; p++) {
      float[] array = arrays[x.columns[p]];
      float[] list = lists[x.columns[p]];
      for (int i = 0; i < labels.length; i++) {
        float step = errors[i] * gain * x.values[p];
        if (array != null && labels[i] < lanes) {
          LinearExpert.undoStep(array, labels[i], lanes, step);
          continue;
        }
        for (int at = 1, end = list == null ? 0 : end(list); at < end; at += ENTRY) {
          if (label(list, at) == labels[i]) {
            LinearExpert.undoStep(list, at + 1, 1, step);
          }
        }
      }
    }
  }

  private static void step(float[] table, int at, int toSquares, float step) {
    float squares = RowKernels.KEEP * table[at + toSquares] + step * step;
    table[at + toSquares] = squares;
    table[at] += LinearExpert.RATE * step / Curves.sqrt(squares + LinearExpert.DAMPING);
  }

  private void list(int column, int label, float step) {
    set(
        column,
        label,
        LinearExpert.RATE * step / Curves.sqrt(step * step + LinearExpert.DAMPING),
        step * step);
  }

  /** Gives a column a weight for a label that is not in its list. */
  void set(int column, int label, float weight, float squares) {
    if (arrays[column] != null && label < lanes) {
      arrays[column][label] = weight;
      arrays[column][lanes + label] = squares;
      return;
    }
    float[] list = lists[column] == null ? new float[1 + 2 * ENTRY] : lists[column];
    int at = end(list);
    if (list[0] == MOST_LISTED) {
      at = weakest(list);
      if (Math.abs(list[at + 1]) > Math.abs(weight)) {
        return;
      }
    } else {
      list = at < list.length ? list : Arrays.copyOf(list, 2 * at - 1);
      list[0]++;
    }
    list[at] = label;
    list[at + 1] = weight;
    list[at + 2] = squares;
    lists[column] = list;
    if (list[0] == MOST_LISTED) {
      moveToArray(column);
    }
  }

  private static int weakest(float[] list) {
    int weakest = 1;
    for (int at = 1, end = end(list); at < end; at += ENTRY) {
      weakest = Math.abs(list[at + 1]) < Math.abs(list[weakest + 1]) ? at : weakest;
    }
    return weakest;
  }

  private void moveToArray(int column) {
    if (arrays[column] != null || (long) arrayCount * lanes >= MOST_IN_ARRAYS) {
      return;
    }
    float[] list = lists[column];
    lists[column] = null;
    arrays[column] = new float[2 * lanes];
    arrayCount++;
    for (int at = 1; at < end(list); at += ENTRY) {
      set(column, label(list, at), list[at + 1], list[at + 2]);
    }
  }

  /** The sum of the squares of a column's weights. */
  float square(int column) {
    float square = 0;
    for (int label = 0; arrays[column] != null && label < lanes; label++) {
      square += arrays[column][label] * arrays[column][label];
    }
    float[] list = lists[column];
    for (int at = 1; list != null && at < end(list); at += ENTRY) {
      square += list[at + 1] * list[at + 1];
    }
    return square;
  }

  /** Multiplies the weights by one factor, and their squared steps by another. */
  void scale(float ofWeights, float ofSquares) {
    for (int column = 0; column < lists.length; column++) {
      for (int at = 0; arrays[column] != null && at < 2 * lanes; at++) {
        arrays[column][at] *= at < lanes ? ofWeights : ofSquares;
      }
      float[] list = lists[column];
      for (int at = 1; list != null && at < end(list); at += ENTRY) {
        list[at + 1] *= ofWeights;
        list[at + 2] *= ofSquares;
      }
    }
  }

  void clear(int column) {
    arrayCount -= arrays[column] == null ? 0 : 1;
    arrays[column] = null;
    lists[column] = null;
  }

  /** Keeps only these columns, numbered anew in this order. */
  void keepOnly(int[] columns) {
    lists = Arrays.stream(columns).mapToObj(column -> lists[column]).toArray(float[][]::new);
    arrays = Arrays.stream(columns).mapToObj(column -> arrays[column]).toArray(float[][]::new);
    arrayCount = (int) Arrays.stream(arrays).filter(array -> array != null).count();
  }

  /** Loading needs it widened to the saved numbers of columns and labels. */
  void persist(Archive archive, int columnCount) {
    arrayCount = 0;
    for (int column = 0; column < columnCount; column++) {
      lists[column] = archive.floats(lists[column]);
      arrays[column] = archive.floats(arrays[column]);
      arrayCount += arrays[column] == null ? 0 : 1;
    }
  }
}

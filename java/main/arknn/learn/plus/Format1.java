package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.simd.Kernels;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.List;

/**
 * What a model of format 1 holds that still has a meaning: its rows with their youths, and its
 * linear weights, which remember rows that have left the window. The rest is learned anew from the
 * rows.
 */
final class Format1 {
  private static final int MOST_WEIGHTS = 1 << 22;
  private static final int CATEGORY_BITS = 11;
  private static final int TREND_ARRAYS = 7;
  private static final int LABEL_SIGNALS = 10;
  private static final int LABELSET_SIGNALS = 7;

  /** Oldest first. */
  final List<Row> rows = new ArrayList<>();

  final List<Float> youths = new ArrayList<>();
  final long rowsTrainedOn;

  private final int featureCount;
  private final int width;
  private final int lanes;
  private final float[][] table; // For each column: the labels' weights, then their squared steps.

  Format1(Archive archive, Shape shape) {
    rowsTrainedOn = archive.int64(0);
    archive.int64(0);
    archive.real(0);
    archive.doubles(null);
    width = archive.floats(null).length;
    featureCount = width - 1 - (shape.anyNominal() ? 1 << CATEGORY_BITS : 0);
    skipScales(archive);
    for (int count = archive.count(0, Long.BYTES); count > 0; count--) {
      Features features = Features.persist(archive, null);
      rows.add(new Row(features, Labels.persist(archive, null), archive.real(0)));
      youths.add((float) archive.real(0));
    }
    lanes = Kernels.roundUp(shape.labelCount());
    table = new float[(int) Math.max(1, Math.min(2L * width, MOST_WEIGHTS / lanes))][];
    for (int column = 0; column < table.length; column++) {
      table[column] = archive.floats(null);
    }
    archive.integer(0);
    skipStack(archive);
  }

  private static void skipScales(Archive archive) {
    archive.ints(null);
    archive.doubles(null);
    archive.floats(null);
    archive.longs(null);
    archive.ints(null);
    archive.floats(null);
  }

  private static void skipStack(Archive archive) {
    skipFloats(archive, TREND_ARRAYS + 2 + LABEL_SIGNALS);
    archive.integer(0);
    skipFloats(archive, 2 * LABEL_SIGNALS);
    archive.real(0);
    skipFloats(archive, 2 + LABELSET_SIGNALS);
    archive.integer(0);
    archive.real(0);
    archive.real(0);
    archive.real(0);
    archive.integer(0);
    archive.int64(0);
  }

  private static void skipFloats(Archive archive, int arrays) {
    for (int i = 0; i < arrays; i++) {
      archive.floats(null);
    }
  }

  /** Puts the saved weights in place of those that the linear model has learned from the rows. */
  void restoreWeights(LinearExpert linear, Scaler scaler, Numbering labelNumbers) {
    // Where columns shared weights, there is no telling whose they were, but for the stored rows'.
    for (int feature = 0; table.length >= width && feature < featureCount; feature++) {
      if (table[feature] != null) {
        scaler.admit(feature);
      }
    }
    linear.widen(labelNumbers.size());
    restore(linear, Numbering.ABSENT, width - 1, labelNumbers);
    for (int column = 0; column < scaler.columnCount(); column++) {
      long category = scaler.category(column);
      long hash = (((long) scaler.feature(column) << 20) + category) * 0x9E3779B97F4A7C15L;
      int spare = featureCount + (int) (hash >>> (Long.SIZE - CATEGORY_BITS));
      restore(linear, column, category == 1 ? scaler.feature(column) : spare, labelNumbers);
    }
  }

  private void restore(LinearExpert linear, int column, int saved, Numbering labelNumbers) {
    linear.clear(column);
    for (int power = 0; power < 2; power++) {
      float[] weights = table[(power * width + saved) % table.length];
      for (int label = 0; weights != null && label < labelNumbers.size(); label++) {
        int at = (int) labelNumbers.key(label);
        if (weights[at] != 0) {
          linear.set(column, power == 1, label, weights[at], weights[lanes + at]);
        }
      }
    }
  }
}

package arknn.bridge;

import arknn.data.BadInputException;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import arknn.io.columns.KnownCategories;
import arknn.io.columns.NameMatch;
import arknn.io.text.Limits;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a schema and rows from Python's arrays, whose values Python has checked. */
public final class ArrayRows {
  private ArrayRows() {}

  /** Names for the columns of an array, which has none. */
  public static List<String> numbered(boolean labels, int count) {
    if (count > Limits.COLUMNS) {
      throw new BadInputException("there are more columns than the limit of " + Limits.COLUMNS);
    }
    return NameMatch.numbered(labels ? NameMatch.LABEL : NameMatch.FEATURE, 0, count);
  }

  /**
   * The features listed in {@code nominal}, ascending, have the categories; the rest are numeric.
   */
  public static Schema schema(
      List<String> features,
      int[] nominal,
      String[][] categories,
      List<String> labels,
      String classColumn) {
    List<Column> columns = new ArrayList<>();
    for (String name : features) {
      columns.add(Column.numeric(name));
    }
    for (int i = 0; i < nominal.length; i++) {
      columns.set(nominal[i], new Column(features.get(nominal[i]), List.of(categories[i])));
    }
    return new Schema("data", columns, labels, classColumn);
  }

  /** The features whose values have to be looked up among their categories. */
  public static int[] codedFeatures(Schema schema) {
    return IntStream.range(0, schema.featureCount())
        .filter(feature -> NameMatch.isCoded(schema.features().get(feature)))
        .toArray();
  }

  /**
   * Copies of the matrices' rows.
   *
   * @param y the labels or, in one column, each row's class index; null if all are unknown
   * @param weights doubles; null for all ones
   */
  public static Row[] rows(
      Schema schema, KnownCategories categories, Matrix x, Matrix y, ByteBuffer weights) {
    Row[] rows = new Row[x.rows];
    DoubleBuffer weight = weights == null ? null : weights.asDoubleBuffer();
    Labels unknown =
        y == null || !schema.isMultiLabel() ? Labels.unknown(schema.labelCount()) : null;
    Labels.Builder builder = new Labels.Builder(schema.labelCount());
    for (int row = 0; row < x.rows; row++) {
      Labels labels = unknown;
      if (y != null && schema.isMultiLabel()) {
        y.setLabels(row, builder);
        labels = builder.build();
      } else if (y != null && !Double.isNaN(y.first(row))) {
        labels = Labels.of(schema.labelCount(), (int) y.first(row));
      }
      rows[row] =
          new Row(categories.only(x.features(row)), labels, weight == null ? 1 : weight.get(row));
    }
    return rows;
  }
}

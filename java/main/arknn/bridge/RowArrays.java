package arknn.bridge;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Collects rows, and copies them into NumPy arrays that Python has filled with zeros. */
public final class RowArrays implements Consumer<Row> {
  private final Schema schema;
  private final List<Row> rows = new ArrayList<>();

  public RowArrays(Schema schema) {
    this.schema = schema;
  }

  @Override
  public void accept(Row row) {
    rows.add(row);
  }

  public int size() {
    return rows.size();
  }

  public Schema schema() {
    return schema;
  }

  /** The same rows without the features that are 0 in all of them. */
  public RowArrays withoutUnusedFeatures() {
    int[] used =
        rows.stream()
            .map(Row::features)
            .flatMapToInt(
                x ->
                    IntStream.concat(
                        IntStream.range(0, x.size()).map(x::index), IntStream.of(x.missing())))
            .distinct()
            .sorted()
            .toArray();
    List<Schema.Column> columns = IntStream.of(used).mapToObj(schema.features()::get).toList();
    RowArrays narrow =
        new RowArrays(new Schema(schema.name(), columns, schema.labels(), schema.classColumn()));
    for (Row row : rows) {
      double[] values = IntStream.of(used).mapToDouble(row.features()::get).toArray();
      for (int feature : row.features().missing()) {
        values[Arrays.binarySearch(used, feature)] = Double.NaN;
      }
      narrow.accept(new Row(Features.of(values), row.labels()));
    }
    return narrow;
  }

  /** Writes {@code count} rows as doubles: a column for each feature, and one for each label. */
  public void copy(int first, int count, ByteBuffer features, ByteBuffer labels) {
    DoubleBuffer x = features.asDoubleBuffer();
    DoubleBuffer y = labels.asDoubleBuffer();
    for (int row = 0; row < count; row++) {
      Features stored = rows.get(first + row).features();
      int start = row * schema.featureCount();
      for (int p = 0; p < stored.size(); p++) {
        x.put(start + stored.index(p), stored.value(p));
      }
      for (int feature : stored.missing()) {
        x.put(start + feature, Double.NaN);
      }
      Labels known = rows.get(first + row).labels();
      for (int label = 0; label < known.count(); label++) {
        y.put(known.value(label));
      }
    }
  }
}

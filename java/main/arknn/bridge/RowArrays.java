package arknn.bridge;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.io.json.Json;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Collects rows, for Python to make a DataFrame of. */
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

  /** The features that are neither words nor undeclared categories; perhaps only those in use. */
  public int[] plainFeatures(boolean onlyUsed) {
    IntStream features =
        !onlyUsed
            ? IntStream.range(0, schema.featureCount())
            : rows.stream()
                .map(Row::features)
                .flatMapToInt(
                    x ->
                        IntStream.concat(
                            IntStream.range(0, x.size()).map(x::index), IntStream.of(x.missing())))
                .distinct()
                .sorted();
    return features.filter(feature -> !schema.features().get(feature).isTerm()).toArray();
  }

  /** For each of these features, its name, its source column and its categories. */
  public byte[] describe(int[] features) {
    return Json.write(
        IntStream.of(features)
            .mapToObj(schema.features()::get)
            .map(column -> List.of(column.name(), column.source(), column.categories()))
            .toList());
  }

  /** Writes these features of {@code count} rows into zeroed doubles. */
  public void copyFeatures(int first, int count, int[] features, ByteBuffer out) {
    DoubleBuffer x = out.asDoubleBuffer();
    boolean all = features.length == schema.featureCount();
    for (int row = 0; row < count; row++) {
      Features stored = rows.get(first + row).features();
      for (int p = 0; p < stored.size() + stored.missing().length; p++) {
        int feature = p < stored.size() ? stored.index(p) : stored.missing()[p - stored.size()];
        int column = all ? feature : Arrays.binarySearch(features, feature);
        if (column >= 0) {
          x.put(row * features.length + column, p < stored.size() ? stored.value(p) : Double.NaN);
        }
      }
    }
  }

  /** Writes each label of {@code count} rows as a double. */
  public void copyLabels(int first, int count, ByteBuffer out) {
    DoubleBuffer y = out.asDoubleBuffer();
    for (Row row : rows.subList(first, first + count)) {
      for (int label = 0; label < schema.labelCount(); label++) {
        y.put(row.labels().isUnknown() ? Double.NaN : row.labels().value(label));
      }
    }
  }

  /** For each row, as JSON, the indices of the labels that are present. */
  public byte[] presentLabels() {
    return Json.write(rows.stream().map(Row::labels).map(RowArrays::present).toList());
  }

  private static List<Integer> present(Labels y) {
    return IntStream.iterate(
            y.first(), label -> label >= 0, label -> Bits.next(y.present(), label + 1))
        .boxed()
        .toList();
  }

  /** The carried text of a column, as a JSON list. */
  public byte[] text(int carried) {
    return Json.write(rows.stream().map(row -> row.cell(carried)).toList());
  }

  /**
   * For each row, as JSON, its words and undeclared categories, each as its column, ":" or "=", and
   * its text. Given a query, only the words that it shares with the row.
   */
  public byte[] terms(Features query) {
    return Json.write(rows.stream().map(row -> terms(row.features(), query)).toList());
  }

  private List<List<String>> terms(Features x, Features query) {
    List<List<String>> terms = new ArrayList<>();
    for (int p = 0; p < x.size(); p++) {
      Schema.Column column = schema.features().get(x.index(p));
      int split = column.source().length();
      String link = column.isTerm() ? column.name().substring(split, split + 1) : "";
      if (link.equals("=") || (link.equals(":") && (query == null || query.get(x.index(p)) != 0))) {
        terms.add(List.of(column.source(), link, column.name().substring(split + 1)));
      }
    }
    return terms;
  }
}

package arknn.io;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.io.columns.TextReader;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The figures by which papers describe a data set, counted over the rows that it is given. */
public final class Summary implements Consumer<Row> {
  private final Schema schema;
  private final List<String> skipped;
  private final Set<Labels> labelsets = new HashSet<>();
  private long rows;
  private long present;
  private long known;
  private long emptyLabelsets;
  private long nonZero;
  private long missingFeatures;

  public Summary(RowStream stream) {
    schema = stream.schema();
    skipped = stream instanceof TextReader reader ? reader.skippedColumns() : List.of();
  }

  @Override
  public void accept(Row row) {
    Features x = row.features();
    Labels y = row.labels();
    rows++;
    nonZero += x.size();
    missingFeatures += x.missing().length;
    present += Bits.count(y.present());
    known += y.knownCount();
    if (y.knownCount() == y.count()) {
      labelsets.add(y);
      emptyLabelsets += y.first() < 0 ? 1 : 0;
    }
  }

  /** Each figure by its name, as a String, a Long or a Double. One that is undefined is NaN. */
  public Map<String, Object> figures() {
    double cardinality = known == 0 ? Double.NaN : present / (double) rows;
    long nominal = 0;
    for (Schema.Column column : schema.features()) {
      nominal += column.isNominal() ? 1 : 0;
    }
    long missingLabels = rows * schema.labelCount() - known;
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("name", schema.name());
    figures.put("task", schema.isMultiLabel() ? "multi-label" : "single-label");
    figures.put("rows", rows);
    figures.put("features", (long) schema.featureCount());
    figures.put("labels", (long) schema.labelCount());
    figures.put("cardinality", cardinality);
    figures.put("density", cardinality / schema.labelCount());
    figures.put("distinct_labelsets", (long) labelsets.size());
    figures.put("empty_labelsets", emptyLabelsets);
    figures.put(
        "missing_labels", missingLabels / (schema.isMultiLabel() ? 1 : schema.labelCount()));
    figures.put("nominal_features", nominal);
    figures.put("nonzero_share", nonZero / ((double) rows * schema.featureCount()));
    figures.put("missing_features", missingFeatures);
    figures.put("skipped_columns", String.join(", ", skipped));
    return figures;
  }
}

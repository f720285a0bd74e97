package arknn.io.arff;

import static java.nio.charset.StandardCharsets.UTF_8;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Writes rows as ARFF that reads back to the same bits: labels first with MEKA's -C, or the class
 * last. Rows that are mostly zeros are written sparse.
 */
public final class ArffWriter implements Consumer<Row> {
  private static final Pattern BARE_WORD = Pattern.compile("[\\w.+/-]+");
  private static final int NARROWEST_SPARSE = 20;

  private final Schema schema;
  private final int firstFeature;
  private final int firstText; // The carried columns follow the features, as strings.
  private final String[][] words; // For each column its categories as written, or none.
  private final double[] cells;
  private final StringBuilder text = new StringBuilder();

  /** Starts with the header. */
  public ArffWriter(Schema schema) {
    this.schema = schema;
    firstFeature = schema.isMultiLabel() ? schema.labelCount() : 0;
    words = new String[schema.featureCount() + Math.max(firstFeature, 1)][];
    firstText = firstFeature + schema.featureCount();
    cells = new double[words.length];
    // MEKA takes all that follows the first colon for options.
    String name = ArffTargets.dataName(schema.name()).replaceAll("[:\\p{Cc}]", " ");
    String labels = schema.isMultiLabel() ? Integer.toString(firstFeature) : "-1";
    text.append("@relation ").append(quote(name + ": -C " + labels)).append("\n\n");
    for (int label = 0; label < firstFeature; label++) {
      declare(label, schema.labels().get(label), List.of("0", "1"));
    }
    for (int feature = 0; feature < schema.featureCount(); feature++) {
      Column column = schema.features().get(feature);
      declare(firstFeature + feature, column.name(), column.categories());
    }
    for (String column : schema.carried()) {
      text.append("@attribute ").append(quote(column)).append(" string\n");
    }
    if (!schema.isMultiLabel()) {
      declare(words.length - 1, schema.classColumn(), schema.labels());
    }
    text.append("\n@data\n");
  }

  private void declare(int column, String name, List<String> categories) {
    words[column] = categories.stream().map(ArffWriter::quote).toArray(String[]::new);
    String type = categories.isEmpty() ? "numeric" : "{" + String.join(",", words[column]) + "}";
    text.append("@attribute ").append(quote(name)).append(' ').append(type).append('\n');
  }

  /** In double quotes, because MOA drops a single-quoted value from a sparse row. */
  private static String quote(String word) {
    if (BARE_WORD.matcher(word).matches()) {
      return word;
    }
    String escaped = word.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
  }

  @Override
  public void accept(Row row) {
    Features x = row.features();
    Labels y = row.labels();
    // MOA misreads a missing value in a sparse row.
    boolean complete =
        x.missing().length == 0 && y.knownCount() == y.count() && schema.carried().isEmpty();
    if (complete && cells.length >= NARROWEST_SPARSE && 4 * x.size() < schema.featureCount()) {
      addSparse(x, y);
    } else {
      addDense(row);
    }
    if (row.weight() != 1) {
      text.append(",{").append(row.weight()).append('}');
    }
    text.append('\n');
  }

  private void addSparse(Features x, Labels y) {
    text.append('{');
    for (int label = 0; label < firstFeature; label++) {
      addEntry(label, y.value(label));
    }
    for (int p = 0; p < x.size(); p++) {
      addEntry(firstFeature + x.index(p), x.value(p));
    }
    if (!schema.isMultiLabel()) {
      addEntry(cells.length - 1, y.first());
    }
    text.append('}');
  }

  private void addEntry(int column, double value) {
    if (value != 0) {
      text.append(text.charAt(text.length() - 1) == '{' ? "" : ",").append(column).append(' ');
      addValue(column, value);
    }
  }

  private void addDense(Row row) {
    Features x = row.features();
    Labels y = row.labels();
    System.arraycopy(
        x.toDense(schema.featureCount()), 0, cells, firstFeature, schema.featureCount());
    for (int feature : x.missing()) {
      cells[firstFeature + feature] = Double.NaN;
    }
    for (int label = 0; label < firstFeature; label++) {
      cells[label] = y.value(label);
    }
    if (!schema.isMultiLabel()) {
      cells[cells.length - 1] = y.first() < 0 ? Double.NaN : y.first();
    }
    for (int column = 0; column < firstText; column++) {
      addValue(column, cells[column]);
      text.append(',');
    }
    for (int carried = 0; carried < schema.carried().size(); carried++) {
      text.append(row.cell(carried) == null ? "?" : quote(row.cell(carried))).append(',');
    }
    if (schema.isMultiLabel()) {
      text.setLength(text.length() - 1);
    } else {
      addValue(firstText, cells[firstText]);
    }
  }

  private void addValue(int column, double value) {
    if (Double.isNaN(value)) {
      text.append('?');
    } else if (words[column].length > 0) {
      text.append(words[column][(int) value]);
    } else if (value == (int) value) {
      text.append((int) value);
    } else {
      text.append(value);
    }
  }

  /** The UTF-8 text that was added since the last call. */
  public byte[] take() {
    byte[] bytes = text.toString().getBytes(UTF_8);
    text.setLength(0);
    return bytes;
  }
}

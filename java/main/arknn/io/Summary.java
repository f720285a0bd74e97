package arknn.io;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.io.plan.Kind;
import arknn.io.plan.Plan;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The figures by which papers describe a data set, counted over a plan's verbatim rows. */
public final class Summary implements Consumer<Row> {
  private final Plan plan;
  private final Schema schema;
  private final Set<Long> labelsets = new HashSet<>(); // By their fingerprints.
  private long rows;
  private long unlabelled;
  private long present;
  private long missingLabels;
  private long emptyLabelsets;

  // By feature or carried column, since only the last row settles which columns count.
  private long[] nonZero = {};
  private long[] missing = {};
  private long[] filled = {};

  public Summary(Plan plan, Schema schema) {
    this.plan = plan;
    this.schema = schema;
  }

  @Override
  public void accept(Row row) {
    Features x = row.features();
    Labels y = row.labels();
    rows++;
    if (nonZero.length < schema.featureCount()) {
      nonZero = Arrays.copyOf(nonZero, schema.featureCount() + nonZero.length);
      missing = Arrays.copyOf(missing, nonZero.length);
    }
    for (int p = 0; p < x.size(); p++) {
      nonZero[x.index(p)]++;
    }
    for (int feature : x.missing()) {
      missing[feature]++;
    }
    filled =
        filled.length < schema.carried().size()
            ? Arrays.copyOf(filled, schema.carried().size())
            : filled;
    for (int carried = 0; carried < filled.length; carried++) {
      filled[carried] += row.cell(carried) == null ? 0 : 1;
    }
    present += Bits.count(y.present());
    unlabelled += y.isUnknown() ? 1 : 0;
    missingLabels += y.isUnknown() ? 0 : y.count() - y.knownCount();
    if (!y.isUnknown() && y.knownCount() == y.count()) {
      labelsets.add(fingerprint(y.present()));
      emptyLabelsets += y.first() < 0 ? 1 : 0;
    }
  }

  /** It does not depend on how many labels there were at the time. */
  private static long fingerprint(long[] labels) {
    long hash = 0;
    for (int label = Bits.next(labels, 0); label >= 0; label = Bits.next(labels, label + 1)) {
      hash = (hash + label + 1) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return hash;
  }

  /** Each figure by its name, as a String, a Long or a Double. One that is undefined is NaN. */
  public Map<String, Object> figures() {
    Map<String, Kind> kinds = plan.kinds();
    long nonZeroCells = 0;
    long missingCells = 0;
    for (int feature = 0; feature < Math.min(nonZero.length, schema.featureCount()); feature++) {
      if (Contents.holdsValues(schema.features().get(feature), kinds)) {
        nonZeroCells += nonZero[feature];
        missingCells += missing[feature];
      }
    }
    for (int carried = 0; carried < filled.length; carried++) {
      Kind kind = kinds.get(schema.carried().get(carried));
      if (kind == Kind.CATEGORY || kind == Kind.TEXT) {
        nonZeroCells += filled[carried];
        missingCells += rows - filled[carried];
      }
    }
    double cardinality = unlabelled == rows ? Double.NaN : present / (double) rows;
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("name", schema.name());
    figures.put("task", schema.isMultiLabel() ? "multi-label" : "single-label");
    figures.put("rows", rows);
    figures.put("features", (long) plan.usedColumnCount());
    figures.put("labels", (long) schema.labelCount());
    figures.put("cardinality", cardinality);
    figures.put("density", cardinality / schema.labelCount());
    figures.put("distinct_labelsets", (long) labelsets.size());
    figures.put("empty_labelsets", emptyLabelsets);
    figures.put(
        "missing_labels",
        missingLabels + unlabelled * (schema.isMultiLabel() ? schema.labelCount() : 1));
    figures.put("nominal_features", (long) named(kinds, Kind.CATEGORY).size());
    figures.put("nonzero_share", nonZeroCells / ((double) rows * plan.usedColumnCount()));
    figures.put("missing_features", missingCells);
    figures.put("skipped_columns", String.join(", ", named(kinds, Kind.IGNORE)));
    return figures;
  }

  private static List<String> named(Map<String, Kind> kinds, Kind kind) {
    return kinds.keySet().stream().filter(name -> kinds.get(name) == kind).toList();
  }
}

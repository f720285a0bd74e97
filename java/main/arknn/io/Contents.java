package arknn.io;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.data.Shape;
import arknn.io.columns.SparseEntries;
import arknn.io.plan.FirstPass;
import arknn.io.plan.Kind;
import arknn.io.plan.Plan;
import arknn.io.text.Limits;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The columns of a table that a plan uses, to be written out rather than learned: numbers as they
 * are, categories as sorted nominal features, and text as carried cells. The schema is complete.
 */
public final class Contents implements RowStream {
  private final Plan plan;
  private final FirstPass rows;
  private final Schema source;
  private final Map<String, Set<String>> distinct = new HashMap<>();
  private final SparseEntries entries = new SparseEntries();
  private Schema schema;
  private int[] featureOf; // For each of the source's features, or -1.
  private int[] labelOf;
  private int[] textCells;
  private final List<Nominal> nominals = new ArrayList<>();

  private record Nominal(int cell, int feature, Words categories) {}

  /** Takes verbatim rows. The caller makes their first pass before it asks for anything here. */
  public Contents(Plan plan, FirstPass rows) {
    this.plan = plan;
    this.rows = rows;
    this.source = rows.schema();
    rows.watch(this::collect);
  }

  private void collect(Row row) {
    for (int cell = 0; cell < source.carried().size(); cell++) {
      String column = source.carried().get(cell);
      Set<String> values = distinct.computeIfAbsent(column, name -> new HashSet<>());
      if (row.cell(cell) != null && values.size() <= Limits.CATEGORIES && !plan.isText(column)) {
        values.add(row.cell(cell));
      }
    }
  }

  /**
   * Whether a feature has the values of a column in use, and not of a guess that was overturned.
   */
  static boolean holdsValues(Schema.Column feature, Map<String, Kind> kinds) {
    Kind kind = kinds.get(feature.source());
    boolean whole = feature.name().equals(feature.source());
    return feature.isNominal()
        ? kind == Kind.CATEGORY
        : !feature.isTerm() && kind == (whole ? Kind.NUMBER : Kind.VECTOR);
  }

  @Override
  public Schema schema() {
    if (schema == null) {
      List<String> labels =
          source.declaredLabels() > 0 || !(plan.hasTags() || plan.isSingleLabel())
              ? List.copyOf(source.labels())
              : sorted(source.labels());
      labelOf = source.labels().stream().mapToInt(Words.of(labels)::indexOf).toArray();
      List<String> texts = new ArrayList<>();
      List<Schema.Column> columns = arrange(texts);
      textCells = texts.stream().mapToInt(source.carried()::indexOf).toArray();
      Shape shape = Shape.of(new Schema("", columns, labels, source.classColumn()));
      schema =
          new Schema(
              source.name(),
              columns,
              labels,
              source.classColumn(),
              new Schema.Growth(shape, labels.size(), texts));
    }
    return schema;
  }

  /** The features in the order of their columns. The text columns' names go into {@code texts}. */
  private List<Schema.Column> arrange(List<String> texts) {
    Map<String, Kind> kinds = plan.kinds();
    Map<String, List<Integer>> features = new LinkedHashMap<>();
    for (int feature = 0; feature < source.featureCount(); feature++) {
      Schema.Column column = source.features().get(feature);
      if (holdsValues(column, kinds)) {
        features.computeIfAbsent(column.source(), name -> new ArrayList<>()).add(feature);
      }
    }
    featureOf = new int[source.featureCount()];
    Arrays.fill(featureOf, -1);
    List<Schema.Column> columns = new ArrayList<>();
    kinds.forEach(
        (name, kind) -> {
          for (int feature : features.getOrDefault(name, List.of())) {
            featureOf[feature] = columns.size();
            columns.add(source.features().get(feature));
          }
          if (kind == Kind.TEXT) {
            texts.add(name);
          } else if (kind == Kind.CATEGORY && !distinct.getOrDefault(name, Set.of()).isEmpty()) {
            Words categories = Words.of(sorted(distinct.get(name)));
            nominals.add(new Nominal(source.carried().indexOf(name), columns.size(), categories));
            columns.add(new Schema.Column(name, categories.list()));
          }
        });
    return columns;
  }

  private static List<String> sorted(Collection<String> values) {
    return values.stream().sorted(Words::compare).toList();
  }

  /** The nominal features whose categories the source did not declare. */
  public List<String> undeclared() {
    return nominals.stream().map(nominal -> schema.features().get(nominal.feature).name()).toList();
  }

  @Override
  public Row next() {
    schema();
    Row row = rows.next();
    if (row == null) {
      return null;
    }
    if (source.featureCount() > featureOf.length || source.labelCount() > labelOf.length) {
      throw tooLate("a new column or label");
    }
    String[] texts = new String[textCells.length];
    Arrays.setAll(texts, text -> row.cell(textCells[text]));
    return new Row(
        features(row), labels(row.labels()), row.weight(), texts.length == 0 ? null : texts);
  }

  private Features features(Row row) {
    entries.clear();
    Features x = row.features();
    for (int p = 0; p < x.size(); p++) {
      add(featureOf[x.index(p)], x.value(p));
    }
    for (int feature : x.missing()) {
      add(featureOf[feature], Double.NaN);
    }
    for (Nominal nominal : nominals) {
      String cell = row.cell(nominal.cell);
      if (cell != null && nominal.categories.indexOf(cell) < 0) {
        throw tooLate("the category " + Quoted.text(cell));
      }
      add(nominal.feature, cell == null ? Double.NaN : nominal.categories.indexOf(cell));
    }
    entries.sort();
    return entries.toFeatures();
  }

  private void add(int feature, double value) {
    if (feature >= 0) {
      entries.add(feature, value);
    }
  }

  private BadInputException tooLate(String what) {
    return new BadInputException(
        "%s: %s comes too late to be declared. A column may have %d categories, and a pipe must fit in memory"
            .formatted(source.name(), what, Limits.CATEGORIES));
  }

  private Labels labels(Labels y) {
    Labels.Builder labels = new Labels.Builder(labelOf.length);
    for (int label = 0; label < labelOf.length; label++) {
      labels.set(labelOf[label], y.isUnknown() ? Double.NaN : y.value(label));
    }
    return labels.build();
  }

  @Override
  public double progress() {
    return rows.progress();
  }

  @Override
  public void close() {
    rows.close();
  }
}

package arknn.io.libsvm;

import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import arknn.io.columns.SparseEntries;
import arknn.io.table.Numbered;
import arknn.io.text.Input;
import arknn.io.text.Limits;
import arknn.io.text.Lines;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.List;
import java.util.TreeSet;

/**
 * Streams LIBSVM and extreme-classification text. Only the latter states its sizes, so the former
 * takes a first pass, unless a trained model gives them.
 */
public final class LibsvmReader implements RowStream {
  private final Lines lines;
  private final Schema schema;
  private final int firstLabelId;
  private final LibsvmLines parsed;
  private final int firstId;
  private final Words classes;
  private final boolean labelled;

  /** A training file ends at the highest id that it happens to use, so new data may go past it. */
  private final boolean ignoresHigherIds;

  private LibsvmReader(Input input, Schema schema, int firstId, boolean labelled) {
    this.lines = Lines.lastPass(input);
    this.schema = schema;
    this.firstLabelId = schema.labels().indexOf(Numbered.LABEL + 1) == 0 ? 1 : 0;
    this.parsed = new LibsvmLines(lines);
    this.firstId = parsed.declared == null ? firstId : 0;
    this.labelled = labelled;
    this.ignoresHigherIds =
        parsed.declared == null
            && schema.features().get(0).name().equals(Numbered.FEATURE + firstId);
    this.classes = Words.of(schema.isMultiLabel() ? List.of() : schema.labels());
  }

  /** The SPEC may be null, and so may the schema of a trained model that the rows are to fit. */
  public static LibsvmReader open(Input input, String labelSpec, Schema model, boolean labelled) {
    if (labelSpec != null && !labelSpec.matches("(class|tags):first")) {
      throw input.error(
          "LIBSVM text has its labels at the start of each row, so leave out --labels (or give"
              + " class:first or tags:first to choose between single-label and multi-label)");
    }
    // Only a model that learned from such text has a feature x1 in the first place.
    if (model != null && model.features().get(0).name().equals(Numbered.FEATURE + 1)) {
      return new LibsvmReader(input, model, 1, labelled);
    }
    LibsvmLines all = new LibsvmLines(new Lines(input));
    if (all.declared != null) {
      List<String> labels = new Numbered(Numbered.LABEL, 0, (int) all.declared[2]);
      Schema own = numberedSchema(input, 0, (int) all.declared[1] - 1, labels, null);
      return new LibsvmReader(input, model != null ? model : own, 0, labelled);
    }
    Extent seen = new Extent(all);
    if (model != null) {
      return new LibsvmReader(input, model, seen.firstIdFor(model, input), labelled);
    }
    boolean single = labelSpec == null ? seen.oneLabelEach : labelSpec.startsWith("class");
    int firstId = Math.min(seen.lowestId, 1);
    Schema own =
        numberedSchema(
            input, firstId, seen.highestId, seen.labels(single), single ? "class" : null);
    return new LibsvmReader(input, own, firstId, labelled);
  }

  private static Schema numberedSchema(
      Input input, int firstId, int lastId, List<String> labels, String classColumn) {
    if (lastId < firstId || labels.isEmpty()) {
      throw input.error("there are no " + (lastId < firstId ? "features" : "labels"));
    }
    List<String> names = new Numbered(Numbered.FEATURE, firstId, lastId - firstId + 1);
    return new Schema(
        input.stem(), names.stream().map(Column::numeric).toList(), labels, classColumn);
  }

  /** The ids that a whole input uses. */
  private static final class Extent {
    int lowestId = Integer.MAX_VALUE;
    int highestId = -1;
    boolean oneLabelEach = true;
    private final TreeSet<Integer> labelIds = new TreeSet<>();

    Extent(LibsvmLines all) {
      while (all.next()) {
        if (all.entries.size > 0) {
          lowestId = Math.min(lowestId, all.entries.indices[0]);
          highestId = Math.max(highestId, all.entries.indices[all.entries.size - 1]);
        }
        labelIds.addAll(all.labels);
        oneLabelEach &= all.labels.size() == 1;
        if (!labelIds.isEmpty() && labelIds.last() >= Limits.COLUMNS) {
          throw all.lines.error("a label id is past the limit of " + Limits.COLUMNS);
        }
      }
    }

    List<String> labels(boolean single) {
      if (single || labelIds.isEmpty()) {
        return labelIds.stream().map(String::valueOf).toList();
      }
      int first = labelIds.first() > 0 ? 1 : 0;
      return new Numbered(Numbered.LABEL, first, Math.max(0, labelIds.last()) + 1 - first);
    }

    /** The format counts features from 1, but scikit-learn writes them from 0. */
    int firstIdFor(Schema model, Input input) {
      if (lowestId > 0 && highestId >= 0 && highestId < model.featureCount()) {
        throw input.error(
            "cannot tell whether the feature ids count from 0 or from 1: add the entry 0:0 or %d:0 to a row"
                .formatted(model.featureCount()));
      }
      return Math.min(lowestId, 1);
    }
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public double progress() {
    return lines.progress();
  }

  @Override
  public void close() {
    lines.input.close();
  }

  @Override
  public Row next() {
    if (!parsed.next()) {
      return null;
    }
    SparseEntries entries = parsed.entries;
    int end = firstId + schema.featureCount();
    while (ignoresHigherIds && entries.size > 0 && entries.indices[entries.size - 1] >= end) {
      entries.size--;
    }
    for (int p = 0; p < entries.size; p++) {
      checkId("feature", entries.indices[p], firstId, schema.featureCount());
      entries.indices[p] -= firstId;
    }
    if (!labelled) {
      parsed.labels.clear();
    }
    return new Row(entries.toFeatures(), schema.isMultiLabel() ? labelset() : oneClass());
  }

  private Labels labelset() {
    Labels.Builder labels = new Labels.Builder(schema.labelCount());
    for (int id : parsed.labels) {
      checkId("label", id, firstLabelId, schema.labelCount());
      labels.set(id - firstLabelId, 1);
    }
    return labels.build();
  }

  private Labels oneClass() {
    if (parsed.labels.isEmpty()) {
      return Labels.unknown(schema.labelCount());
    }
    if (parsed.labels.size() > 1) {
      throw lines.error("the row has several labels, but one class was expected");
    }
    String name = parsed.labels.get(0).toString();
    if (classes.indexOf(name) < 0) {
      throw lines.error(
          Quoted.text(name)
              + " is not among the model's classes, which are "
              + Quoted.list(schema.labels()));
    }
    return Labels.of(schema.labelCount(), classes.indexOf(name));
  }

  private void checkId(String kind, int id, int first, int count) {
    if (id < first || id >= first + count) {
      throw lines.error(
          "the %s id %d is not from %d to %d".formatted(kind, id, first, first + count - 1));
    }
  }
}

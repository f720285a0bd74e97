package arknn.io.csv;

import arknn.data.BadInputException;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.io.columns.Attribute;
import arknn.io.columns.Attribute.Kind;
import arknn.io.columns.LabelSpec;
import arknn.io.columns.NameMatch;
import arknn.io.columns.RowAssembler;
import arknn.io.columns.Targets;
import arknn.io.columns.TextReader;
import arknn.io.text.Input;
import arknn.io.text.Lines;
import arknn.io.text.Missing;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.List;

/** Streams the rows of a CSV table that {@link CsvSurvey} has made sense of. */
public final class CsvReader extends TextReader {
  private final CsvLayout layout;
  private final CsvRecords records;
  private final Attribute[] attributes;
  private final Targets.Kind targetKind;
  private final char joiner;
  private final boolean labelled;
  private final RowAssembler row;

  /**
   * The SPEC and the trained model may each be null. Rows that are not {@code labelled} are to be
   * tagged: their labels are not read, and one with no values is kept, so that answers line up with
   * rows.
   */
  public static RowStream open(Input input, String labelSpec, Schema model, boolean labelled) {
    CsvSurvey survey = new CsvSurvey(input, labelSpec, model, labelled);
    RowAssembler row = new RowAssembler(input, input.stem(), survey.attributes, survey.targets);
    return new CsvReader(Lines.lastPass(input), survey, row, labelled);
  }

  private CsvReader(Lines lines, CsvSurvey survey, RowAssembler row, boolean labelled) {
    super(lines, row.schema, row.skipped);
    this.row = row;
    this.labelled = labelled;
    layout = survey.layout;
    records = layout.rows(lines);
    records.keptEmptyWidth = labelled ? 0 : layout.firstCell + layout.names.size();
    attributes = survey.attributes.toArray(new Attribute[0]);
    targetKind = survey.targets.kind();
    joiner = survey.joiner;
  }

  @Override
  public Row next() {
    if (!layout.nextRow(records)) {
      return null;
    }
    if (labelled && attributes.length > 2 && records.usedCount() == 1 && isNote(records.text(0))) {
      throw lines.error(
          Quoted.text(records.text(0)) + " is a note, not a row of the table: remove it");
    }
    for (int column = 0; column < attributes.length; column++) {
      Kind kind = attributes[column].kind();
      if (kind == Kind.NUMERIC) {
        row.put(column, number(column));
      } else if (kind == Kind.NOMINAL && row.isTarget(column)) {
        putClassOrTags(column);
      } else if (kind == Kind.NOMINAL) {
        row.put(column, category(column));
      }
    }
    return row.build(1);
  }

  /** A row with only its first cell filled may just have nothing to report for that id or time. */
  private boolean isNote(String text) {
    boolean skipped = layout.firstCell > 0 || attributes[0].kind() == Kind.TEXT;
    return !layout.numbers.couldBeNumber(text) && !(skipped && TextValues.isIdOrTime(text));
  }

  /** A category that a trained model has never seen is as good as missing. */
  private double category(int column) {
    int index = indexOf(column, text(column));
    return index < 0 ? Double.NaN : index;
  }

  /** A model that began with a DataFrame knows the file's true as True, and its 01 or 1.0 as 1. */
  private int indexOf(int column, String text) {
    Words categories = attributes[column].categories();
    int index = categories.indexOf(text);
    if (index >= 0) {
      return index;
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return categories.indexOf(Attribute.truth(text) == 1 ? "True" : "False");
    }
    String name = CsvSurvey.className(text);
    return LabelSpec.isCount(name) ? categories.indexOf(Integer.valueOf(name).toString()) : -1;
  }

  private double number(int column) {
    double value = layout.numbers.plain(records, layout.firstCell + column);
    boolean isLabel = row.isTarget(column);
    if (isLabel ? value == 0 || value == 1 : Double.isFinite(value)) {
      return value;
    }
    String text = text(column);
    if (Missing.isNoValue(text) || (!isLabel && Missing.isNotFinite(text))) {
      return Double.NaN;
    }
    int truth = Attribute.truth(text);
    value = truth >= 0 ? truth : layout.numbers.value(text);
    if (isLabel && value != 0 && value != 1) {
      throw error(column, RowAssembler.notBinary(attributes[column].name(), text));
    }
    if (Double.isInfinite(value)) {
      throw error(column, Quoted.text(text) + " is too large");
    }
    if (Double.isNaN(value)) {
      throw error(column, layout.numbers.fault(text));
    }
    return value;
  }

  private void putClassOrTags(int column) {
    String text = CsvSurvey.className(text(column));
    if (targetKind == Targets.Kind.CLASS) {
      row.put(column, Missing.isNoValue(text) ? Double.NaN : labelIndex(column, text));
    } else if (!text.isEmpty() && Missing.isNoValue(text)) {
      for (int label = 0; label < schema().labelCount(); label++) {
        row.putLabel(label, Double.NaN);
      }
    } else if (attributes[column].categories().indexOf(text) >= 0) {
      row.putLabel(labelIndex(column, text), 1);
    } else {
      char between = joiner != 0 ? joiner : new TextValues(List.of(text), 1).joiner();
      for (String tag : TextValues.tagsIn(text, between)) {
        row.putLabel(labelIndex(column, tag), 1);
      }
    }
  }

  private int labelIndex(int column, String label) {
    int index = indexOf(column, label);
    if (index < 0) {
      throw error(column, NameMatch.unknownLabel(label, schema()));
    }
    return index;
  }

  private String text(int column) {
    return records.text(layout.firstCell + column);
  }

  private BadInputException error(int column, String cause) {
    return lines.error(layout.firstCell + column, attributes[column].name(), cause);
  }
}

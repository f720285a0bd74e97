package arknn.io.columns;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import arknn.io.text.Input;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * Sorts a table's cells into features and labels. A cell's value is a number, the index of a
 * category, or NaN if it is missing. Cells come in ascending order, and those of value 0 need not.
 */
public final class RowAssembler {
  private static final int SKIPPED = -1;
  private static final int FIRST_LABEL = -2;

  public final Schema schema;
  public final List<String> skipped = new ArrayList<>();

  private final int[] places; // A feature's index, SKIPPED, or FIRST_LABEL minus a label's index.
  private final boolean singleLabel;
  private final int labelCount;
  private final long[] inverted; // Labels declared {1,0}: their index 0 means present.
  private final Features.Builder features = new Features.Builder();
  private final Labels.Builder labelset;
  private double classIndex;

  /**
   * The targets' kind must be decided; a column of tags is nominal, with the tags as categories.
   */
  public RowAssembler(Input input, String name, List<Attribute> attributes, Targets targets) {
    places = new int[attributes.size()];
    List<String> labels = new ArrayList<>();
    boolean binary = targets.kind() == Targets.Kind.LABELS;
    for (int label = 0; label < targets.columns().length; label++) {
      Attribute attribute = attributes.get(targets.columns()[label]);
      places[targets.columns()[label]] = FIRST_LABEL - label;
      if (binary) {
        checkBinary(input, attribute);
        labels.add(attribute.name());
      } else if (attribute.kind() == Attribute.Kind.NOMINAL) {
        labels.addAll(attribute.categories().list());
      } else {
        throw input.error(
            "the class " + Quoted.text(attribute.name()) + " must be nominal, as in {a,b,c}");
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < places.length; column++) {
      Attribute attribute = attributes.get(column);
      if (places[column] == 0 && attribute.kind() == Attribute.Kind.TEXT) {
        places[column] = SKIPPED;
        skipped.add(attribute.name());
      } else if (places[column] == 0) {
        places[column] = columns.size();
        Words categories = attribute.categories();
        columns.add(
            new Column(attribute.name(), categories == null ? List.of() : categories.list()));
      }
    }
    if (columns.isEmpty()) {
      throw input.error("no column is left to be a feature");
    }
    singleLabel = targets.kind() == Targets.Kind.CLASS;
    String classColumn = singleLabel ? attributes.get(targets.columns()[0]).name() : null;
    schema = new Schema(name, columns, labels, classColumn);
    labelCount = labels.size();
    inverted = new long[Bits.words(labelCount)];
    for (int label = 0; binary && label < labelCount; label++) {
      Words words = attributes.get(targets.columns()[label]).categories();
      Bits.set(inverted, label, words != null && Labels.meansPresent(words.list().get(0)));
    }
    labelset = new Labels.Builder(labelCount);
    startRow();
  }

  private static void checkBinary(Input input, Attribute label) {
    if (label.kind() == Attribute.Kind.NUMERIC || label.isBoolean()) {
      return;
    }
    String values =
        label.categories() == null
            ? "text"
            : "the values " + Quoted.list(label.categories().list());
    throw input.error(
        "label %s holds %s, but a label must be binary (0/1, true/false or yes/no): multi-target"
                .formatted(Quoted.text(label.name()), values)
            + " data is not supported");
  }

  public boolean isTarget(int column) {
    return places[column] <= FIRST_LABEL;
  }

  /** Takes a cell. The caller has seen to it that a label's value is 0, 1 or NaN. */
  public void put(int column, double value) {
    int place = places[column];
    if (place >= 0) {
      features.add(place, value);
    } else if (place != SKIPPED) {
      putLabel(FIRST_LABEL - place, value);
    }
  }

  /** Takes one label's value or, for single-label data, the class. */
  public void putLabel(int label, double value) {
    if (singleLabel) {
      classIndex = value;
    } else {
      labelset.set(label, Bits.get(inverted, label) ? 1 - value : value);
    }
  }

  public static String notBinary(String label, String value) {
    return "label %s has the value %s, but a label must be 0 or 1 (multi-target data is not"
            .formatted(Quoted.text(label), Quoted.text(value))
        + " supported)";
  }

  /** Ends a row, and starts the next. */
  public Row build(double weight) {
    Row row = new Row(features.build(), singleLabel ? oneClass() : labelset.build(), weight);
    startRow();
    return row;
  }

  private Labels oneClass() {
    boolean known = !Double.isNaN(classIndex);
    return known ? Labels.of(labelCount, (int) classIndex) : Labels.unknown(labelCount);
  }

  /** Gives each label the meaning of the value 0, since such cells may be left out. */
  private void startRow() {
    classIndex = 0;
    for (int label = Bits.next(inverted, 0); label >= 0; label = Bits.next(inverted, label + 1)) {
      labelset.set(label, 1);
    }
  }
}

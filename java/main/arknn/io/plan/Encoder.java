package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.io.columns.Targets;
import arknn.io.table.Cells;
import arknn.io.table.Column;
import arknn.io.table.Header;
import arknn.io.text.Quoted;
import java.util.Arrays;

/** Applies a plan to rows of cells. It serves one thread, and its caller commits the plan. */
public final class Encoder {
  /** What a row is encoded for. */
  public enum Use {
    /** Its labels are not read, and the plan stays as it is. */
    PREDICT,
    /** Its labels are read, and the plan stays as it is. */
    SCORE,
    /** The plan gains its new labels. It has had the other cells, and must not count them twice. */
    RELABEL,
    /** The plan gains its new fields, words, categories and labels. */
    LEARN
  }

  private static final int NO_LABEL = -1;

  final Plan plan;
  final Use use;
  final Carry carry;

  private final FeatureBuffer features = new FeatureBuffer();
  private final CellEncoder cells;

  // For the present header. The arrays begin after the binding's unnamed columns.
  private Binding binding;
  private LabelEncoder labels;
  private int version;
  private int[] labelPlaces;
  private boolean[] plainLabels;
  private int[] zeroMatters;
  private boolean[] given;
  private Labels unknown = Labels.unknown(0);

  public Encoder(Plan plan, Use use, Carry carry) {
    this.plan = plan;
    this.use = use;
    this.carry = carry;
    this.cells = new CellEncoder(plan, features, carry);
  }

  public Encoder(Plan plan, Use use) {
    this(plan, use, Carry.nothing());
  }

  /** Matches a header, whose targets must be settled, with the plan. Rows do so themselves. */
  public void bind(Header header) {
    if (binding != null
        && binding.header == header
        && version == plan.version
        && binding.tookPositions == header.mayHavePositions) {
      return;
    }
    Targets targets = header.targets == null ? Targets.NONE : header.targets;
    binding = null; // A failure must not leave half of the old header in force.
    Binding bound = new Binding(plan, header, targets, use == Use.LEARN);
    labels = use == Use.PREDICT ? null : new LabelEncoder(plan, header, targets, addsLabels());
    labelPlaces = new int[bound.fields.length];
    plainLabels = new boolean[labelPlaces.length];
    given = new boolean[labelPlaces.length];
    Arrays.fill(labelPlaces, NO_LABEL);
    for (int place = 0; labels != null && place < targets.columns().length; place++) {
      labelPlaces[targets.columns()[place] - bound.same] = place;
    }
    binding = bound;
    int[] zeros = new int[labelPlaces.length];
    int count = 0;
    for (int at = 0; at < labelPlaces.length; at++) {
      if (prepare(at, header.column(bound.same + at))) {
        zeros[count++] = at;
      }
    }
    zeroMatters = Arrays.copyOf(zeros, count);
    version = plan.version;
  }

  private boolean addsLabels() {
    return use == Use.LEARN || use == Use.RELABEL;
  }

  /** Finds a column's short cut, if it has one. Returns whether a 0 that is left out matters. */
  private boolean prepare(int at, Column column) {
    boolean mayLeaveOut = column.type() != Column.Type.ANY;
    if (labelPlaces[at] != NO_LABEL) {
      plainLabels[at] = labels.wantsNumbers() && !labels.needsZero(column);
      wantNumber(at, labels.wantsNumbers());
      return mayLeaveOut && labels.needsZero(column);
    }
    Field field = binding.fields[at];
    if (field == null || carry.names(field)) {
      wantNumber(at, field == null);
      return field != null && mayLeaveOut;
    }
    if (column.type() != Column.Type.NOMINAL) {
      binding.features[at] = field.isPlainNumber() ? field.feature : Field.NONE;
      wantNumber(at, field.isPlainNumber() || field.kind == Kind.IGNORE);
      return mayLeaveOut
          && field.kind != Kind.NUMBER
          && field.kind != Kind.IGNORE
          && !field.countsFromZero;
    }
    boolean sameCategories =
        field.kind == Kind.CATEGORY
            && field.categories != null
            && field.categories.list().equals(column.categories().list());
    binding.features[at] = sameCategories ? field.feature : Field.NONE;
    return !sameCategories;
  }

  private void wantNumber(int at, boolean wanted) {
    int named = binding.same + at - binding.header.unnamed.size();
    if (named >= 0) {
      binding.header.wantsNumber[named] = wanted;
    }
  }

  public Row encode(Cells row) {
    bind(row.header);
    if (!(row.weight >= 0 && row.weight < Double.POSITIVE_INFINITY)) {
      throw row.error(-1, "a row's weight must be finite and not below 0, not " + row.weight);
    }
    features.clear();
    carry.take();
    cells.startRow(row.header.notation, use == Use.LEARN);
    if (labels != null) {
      labels.startRow();
    }
    putCells(row);
    for (int at : zeroMatters) {
      if (!given[at]) {
        put(row, at, 0, null);
      }
      given[at] = false;
    }
    Features x = features.build();
    if (x == null) {
      throw row.error(-1, "two of its keys name the same feature");
    }
    if (addsLabels()) {
      plan.spellNewLabels();
    }
    // Only this row can have changed the plan, and it has not changed what its columns are.
    version = plan.version;
    return new Row(x, labels == null ? unknown() : labels.build(), row.weight, carry.take());
  }

  private void putCells(Cells row) {
    int same = binding.same;
    int[] direct = binding.features;
    int p = 0;
    if (!row.hasObjects) {
      // The cells of an array are its features, and come first.
      int place = Arrays.binarySearch(row.columns, 0, row.size, same);
      p = place < 0 ? -1 - place : place;
      features.addAll(row.columns, row.numbers, p);
    }
    for (; p < row.size; p++) {
      int at = row.columns[p] - same;
      Object value = row.objects[p];
      if (at < 0) {
        features.add(at + same, value == null ? row.numbers[p] : unnamedNumber(row, p));
      } else if (value == null && direct[at] != Field.NONE) {
        features.add(direct[at], row.numbers[p]);
      } else if (value != null
          || !plainLabels[at]
          || !labels.putPlain(labelPlaces[at], row.numbers[p])) {
        put(row, at, row.numbers[p], value);
      }
    }
  }

  private static double unnamedNumber(Cells row, int p) {
    double number = Values.number(row.objects[p], row.header.notation);
    if (Double.isNaN(number) && !Values.isNoNumber(row.objects[p])) {
      throw row.error(
          row.columns[p], Quoted.text(Values.name(row.objects[p])) + " is not a number");
    }
    return number;
  }

  private void put(Cells row, int at, double number, Object value) {
    given[at] = true;
    Field field = binding.fields[at];
    Column column = row.header.column(binding.same + at);
    try {
      if (labelPlaces[at] != NO_LABEL) {
        labels.put(labelPlaces[at], number, value);
      } else if (field == null) {
        refuseIfLost(column, value == null ? (Object) number : value);
      } else if (value != null) {
        cells.put(field, value);
      } else if (column.type() == Column.Type.NOMINAL && !Double.isNaN(number)) {
        cells.put(field, column.categories().list().get((int) number));
      } else if (carry.names(field)) {
        cells.put(field, Double.isNaN(number) ? null : Double.valueOf(number));
      } else {
        cells.put(field, number);
      }
    } catch (BadInputException e) {
      binding = null; // The marks of the given cells are left half set.
      throw row.error(row.header.width() - labelPlaces.length + at, e.getMessage());
    }
    if (field != null
        && binding.features[at] == Field.NONE
        && column.type() != Column.Type.NOMINAL
        && field.isPlainNumber()) {
      prepare(at, column);
    }
  }

  /** A number in a record to learn may be a feature that the first row lacked. */
  private void refuseIfLost(Column column, Object value) {
    if (use == Use.LEARN && plan.isFixed() && binding.header.isRecord) {
      if (value instanceof Number number && !Values.isGap(number) && number.doubleValue() != 0) {
        throw new BadInputException(
            "the model has no feature %s, and %s cannot add one. Name them all beforehand with start(features, labels), or use ARkNN, ARkNNPlus or kNN, which grow"
                .formatted(Quoted.text(column.name()), plan.fixedFor));
      }
    }
  }

  /** Whether the present header's columns can give no more features or labels than they have. */
  boolean isComplete() {
    for (Field field : binding.fields) {
      if (field != null && !field.isComplete()) {
        return false;
      }
    }
    return labels == null || labels.isComplete();
  }

  private Labels unknown() {
    if (unknown.count() != plan.labelCount()) {
      unknown = Labels.unknown(plan.labelCount());
    }
    return unknown;
  }
}

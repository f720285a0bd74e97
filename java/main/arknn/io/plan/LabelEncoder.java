package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.data.Bits;
import arknn.data.Labels;
import arknn.io.columns.Names;
import arknn.io.columns.Targets;
import arknn.io.table.Column;
import arknn.io.table.Header;
import arknn.io.table.Numbered;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Turns the cells of one header's label columns into {@link Labels}. */
final class LabelEncoder {
  /** A few rows that only confirm labels are partial feedback. A long run of them is a mistake. */
  private static final int ROWS_WITHOUT_ABSENCE = 50;

  private static final List<String> ZERO_OR_ONE = List.of("0", "1");

  private final Plan plan;
  private final Header header;
  private final boolean learning;
  private final Kind kind;
  private final int[] columns;
  private final int[] labelOf; // For each of those columns.
  private int[] present = new int[8];
  private int presentCount;
  private int[] missing = new int[8];
  private int missingCount;
  private boolean saidAbsent;

  /** Unless it is {@code learning}, a label that the plan lacks gets the index after the last. */
  LabelEncoder(Plan plan, Header header, Targets targets, boolean learning) {
    this.plan = plan;
    this.header = header;
    this.learning = learning;
    columns = targets.columns();
    kind = columns.length == 0 ? Kind.LABEL : kindOf(targets);
    labelOf = new int[columns.length];
    Outputs outputs = plan.outputs;
    if (learning && columns.length > 0 && outputs.column == null && kind != Kind.LABEL) {
      outputs.column = header.isHeaderless ? kind.toString() : header.column(columns[0]).name();
    }
    if (kind == Kind.LABEL && columns.length > 0) {
      matchLabels();
    } else if (learning && columns.length > 0) {
      Words declared = kind == Kind.CLASS ? header.column(columns[0]).categories() : null;
      if (outputs.size() == 0 && !plan.isFixed()) {
        plan.declareLabels(List.of(), kind);
        (declared == null ? List.<String>of() : declared.list())
            .forEach(name -> outputs.add(name, null));
        outputs.declared = outputs.size();
      }
    }
  }

  /** One column may be a class, a label or a single tag. The model's task says which. */
  private Kind kindOf(Targets targets) {
    Outputs outputs = plan.outputs;
    boolean wantsClass = plan.hasTask() ? plan.isSingleLabel() : plan.prefersClass;
    if (targets.kind() == Targets.Kind.TAGS || columns.length > 1) {
      if (plan.isSingleLabel()) {
        throw header.error("the model is single-label, but the data is multi-label");
      }
      return targets.kind() == Targets.Kind.TAGS ? Kind.TAGS : Kind.LABEL;
    }
    if (wantsClass || (targets.kind() == Targets.Kind.CLASS && !plan.hasTask())) {
      return Kind.CLASS;
    }
    if (targets.kind() == Targets.Kind.LABELS
        || outputs.names.find(header.column(columns[0]).name()) >= 0) {
      return Kind.LABEL;
    }
    if (outputs.kind == Kind.LABEL && outputs.size() > 1) {
      throw header.error(
          "the model has %d labels, but the data has one class: give a 0/1 column for each label, or lists of tags"
              .formatted(outputs.size()));
    }
    return outputs.kind;
  }

  private void matchLabels() {
    Outputs outputs = plan.outputs;
    List<String> names = new ArrayList<>();
    for (int column : columns) {
      checkBinary(header.column(column));
      names.add(header.isHeaderless ? Numbered.LABEL + names.size() : header.column(column).name());
    }
    if (!header.isRecord) {
      Names.makeDistinct(names);
    }
    boolean isFirst = outputs.size() == 0;
    Names loose = null;
    for (int i = 0; i < columns.length; i++) {
      labelOf[i] = isFirst ? -1 : outputs.names.find(names.get(i));
      if (labelOf[i] < 0 && !isFirst && !header.isRecord) {
        loose = loose == null ? new Names(outputs.names.list()) : loose;
        labelOf[i] = loose.find(names.get(i));
      }
    }
    if (!isFirst && isByPosition(names)) {
      if (names.size() != outputs.size()) {
        throw header.error(
            "the model has %d labels, but the data has %d. To give just the names of those that are present, use a set"
                .formatted(outputs.size(), names.size()));
      }
      Arrays.setAll(labelOf, i -> i);
    }
    for (int i = 0; i < columns.length; i++) {
      if (labelOf[i] < 0) {
        outputs.kind = learning && !plan.hasTask() ? Kind.LABEL : outputs.kind;
        labelOf[i] = learning ? outputs.add(names.get(i), plan.fixedFor) : outputs.size();
        plan.version += learning ? 1 : 0;
      }
    }
    if (isFirst && learning && !header.isRecord) {
      outputs.declared = outputs.size();
    }
  }

  private boolean isByPosition(List<String> names) {
    boolean anyFound = false;
    for (int label : labelOf) {
      anyFound |= label >= 0;
    }
    if (anyFound && header.isRecord) {
      return false;
    }
    boolean nameless = Numbered.from(names, Numbered.LABEL) != null || names.get(0).equals("class");
    boolean modelNameless = Numbered.from(plan.outputs.names.list(), Numbered.LABEL) != null;
    return anyFound ? nameless && modelNameless : nameless || modelNameless;
  }

  private void checkBinary(Column label) {
    if (label.type() == Column.Type.NOMINAL && !label.isBoolean()) {
      throw header.error(
          "label %s holds the values %s, but a label must be binary (0/1, true/false or yes/no): multi-target data is not supported"
              .formatted(Quoted.text(label.name()), Quoted.list(label.categories().list())));
    }
  }

  /** Whether a cell that a row leaves out has to be taken as the number 0. */
  boolean needsZero(Column column) {
    return kind != Kind.LABEL
        || (column.type() == Column.Type.NOMINAL
            && Labels.meansPresent(column.categories().list().get(0)));
  }

  boolean isComplete() {
    return kind == Kind.LABEL || header.column(columns[0]).type() == Column.Type.NOMINAL;
  }

  boolean wantsNumbers() {
    return kind == Kind.LABEL;
  }

  void startRow() {
    presentCount = 0;
    missingCount = 0;
    saidAbsent = false;
  }

  /**
   * Takes the cell of the {@code place}th label column: the value or, if that is null, the number.
   */
  void put(int place, double number, Object value) {
    Column column = header.column(columns[place]);
    Object cell = value != null || Double.isNaN(number) ? value : Double.valueOf(number);
    if (column.type() == Column.Type.NOMINAL && cell != null) {
      cell = column.categories().list().get((int) number);
      cell = kind != Kind.LABEL ? cell : Labels.meansPresent((String) cell);
    }
    if (kind == Kind.LABEL) {
      putLabel(labelOf[place], cell, column);
    } else if (kind == Kind.CLASS) {
      putClass(cell);
    } else if (cell == null || "?".equals(cell) || (cell instanceof Double gap && gap.isNaN())) {
      addMissing(0);
    } else {
      putTags(
          cell instanceof String text
              ? TagLists.tagsIn(text.strip(), plan.outputs.joiner)
              : Values.items(cell));
    }
  }

  private void putLabel(int label, Object cell, Column column) {
    double value = Values.number(cell, header.notation);
    if (value == 1) {
      addPresent(label);
    } else if (value == 0) {
      saidAbsent = true;
    } else if (Values.isNoNumber(cell)) {
      addMissing(label);
    } else {
      throw new BadInputException(
          "label %s has the value %s, but a label must be 0 or 1 (multi-target data is not supported)"
              .formatted(Quoted.text(column.name()), Quoted.text(Values.name(cell))));
    }
  }

  private void putClass(Object cell) {
    if (Values.isGap(cell)) {
      addMissing(0);
      return;
    }
    if (cell instanceof Collection || cell instanceof Map || cell instanceof double[]) {
      throw new BadInputException("the model is single-label, so a row must have one class");
    }
    if (cell instanceof Double number && number != (long) number.doubleValue()) {
      throw new BadInputException(
          "the class " + number + " is continuous, but regression is not supported");
    }
    String name = Values.name(cell);
    int label = plan.outputs.names.find(name);
    if (label < 0 && header.classIsAGuess && name.indexOf('|') >= 0) {
      throw new BadInputException(
          "the first rows had one class each, but %s looks like several. Give the labels as tags:%s or class:%2$s"
              .formatted(Quoted.text(name), plan.outputs.column));
    }
    addPresent(label >= 0 ? label : newLabel(name));
  }

  /** New tags are added in the order of their names, as a set has no order of its own. */
  private void putTags(Collection<?> tags) {
    List<String> unknown = new ArrayList<>();
    boolean onlyDigits = tags.size() > 1;
    for (Object tag : tags) {
      if (tag instanceof Collection || tag instanceof Map) {
        throw TagLists.nested(tags);
      }
      String name = Values.isGap(tag) ? null : Values.name(tag);
      int label = name == null ? -1 : plan.outputs.names.find(name);
      onlyDigits = onlyDigits && name != null && isZeroOrOne(name);
      if (label >= 0) {
        addPresent(label);
      } else if (name != null) {
        unknown.add(name);
      }
    }
    if (onlyDigits && (tags.size() > 2 || tags.stream().distinct().count() == 1)) {
      throw new BadInputException(
          Quoted.text(tags.toString())
              + " has a 0 or 1 for each label, but tags must be the names of those that are"
              + " present. Give each label a column of its own");
    }
    unknown.sort(null);
    for (String name : unknown) {
      int label = plan.outputs.names.find(name);
      addPresent(label >= 0 ? label : newLabel(name));
    }
  }

  private static boolean isZeroOrOne(String name) {
    boolean isWord = Character.isLetter(name.charAt(0)) && !name.endsWith("e");
    return !isWord && name.length() <= 5 && ZERO_OR_ONE.contains(Words.usual(name));
  }

  private int newLabel(String name) {
    // Programs that know only floating point write the class 2 as 2.0.
    String shown = name.endsWith(".0") ? Words.usual(name) : name;
    return learning ? plan.outputs.add(shown, plan.fixedFor) : plan.outputs.size();
  }

  void addPresent(int label) {
    present = presentCount < present.length ? present : Arrays.copyOf(present, 2 * presentCount);
    present[presentCount++] = label;
  }

  private void addMissing(int label) {
    missing = missingCount < missing.length ? missing : Arrays.copyOf(missing, 2 * missingCount);
    missing[missingCount++] = label;
  }

  /** Takes a label column's plain 0 or 1. False if it needs {@link #put}. */
  boolean putPlain(int place, double number) {
    if (kind != Kind.LABEL || (number != 0 && number != 1)) {
      return false;
    }
    if (number == 1) {
      addPresent(labelOf[place]);
    } else {
      saidAbsent = true;
    }
    return true;
  }

  Labels build() {
    Outputs outputs = plan.outputs;
    int known = Math.max(outputs.size(), outputs.room);
    if (missingCount == columns.length) {
      return Labels.unknown(known);
    }
    int count = known;
    for (int i = 0; i < presentCount; i++) {
      count = Math.max(count, present[i] + 1);
    }
    long[] gaps = kind == Kind.LABEL ? gaps(count) : null;
    long[] bits = new long[Bits.words(count)];
    for (int i = 0; i < presentCount; i++) {
      Bits.set(bits, present[i], true);
    }
    return new Labels(count, bits, gaps);
  }

  /**
   * Labels that have no column are unknown. But a record that only ever lists labels as present, as
   * {"bug": true} does, is a set of tags: taken as partial, it would teach that every tag fits.
   */
  private long[] gaps(int count) {
    Outputs outputs = plan.outputs;
    boolean onlyConfirms = header.isRecord && !saidAbsent && missingCount == 0;
    outputs.toldOfAbsence |= learning && !onlyConfirms;
    boolean partial = columns.length < outputs.size() && (outputs.toldOfAbsence || !onlyConfirms);
    if (learning) {
      plan.notices.rowsWithoutAbsence =
          partial && onlyConfirms ? plan.notices.rowsWithoutAbsence + 1 : 0;
    }
    if (plan.notices.rowsWithoutAbsence == ROWS_WITHOUT_ABSENCE) {
      plan.notices.say(
          "only present labels",
          "the labels that a dict leaves out are unknown, and the last %d rows have only confirmed some, so the model will come to predict them all. If the others are absent, give a set of the present ones"
              .formatted(ROWS_WITHOUT_ABSENCE));
    }
    if (!partial && missingCount == 0) {
      return null;
    }
    long[] gaps = new long[Bits.words(count)];
    for (int label = 0; partial && label < outputs.size(); label++) {
      Bits.set(gaps, label, true);
    }
    for (int i = 0; partial && i < labelOf.length; i++) {
      if (labelOf[i] < count) {
        Bits.set(gaps, labelOf[i], false);
      }
    }
    for (int i = 0; i < missingCount; i++) {
      if (missing[i] < count) {
        Bits.set(gaps, missing[i], true);
      }
    }
    return gaps;
  }
}

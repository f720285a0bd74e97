package arknn.io.plan;

import arknn.io.columns.Names;
import arknn.io.columns.Targets;
import arknn.io.plan.Terms.Role;
import arknn.io.table.Column;
import arknn.io.table.Header;
import arknn.io.table.Numbered;
import arknn.io.text.Quoted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Pairs a header's columns with a plan's fields: by name, or by position if one side has no names.
 * When rows are to be learned, a column that the plan lacks becomes a new field.
 */
final class Binding {
  /** Records may have endless keys. Real tables are limited by their sources. */
  private static final int MOST_FIELDS = 1 << 18;

  final Header header;
  final boolean tookPositions;

  /** The leading columns that are the features of the same index. The arrays begin after them. */
  final int same;

  /** Null for a column that is a label, or of no use. */
  final Field[] fields;

  /** The feature whose value a column's number simply is, or {@link Field#NONE}. */
  final int[] features;

  private final Plan plan;
  private final boolean learning;
  private final boolean isFirst;
  private final List<String> unknown = new ArrayList<>();

  Binding(Plan plan, Header header, Targets targets, boolean learning) {
    this.plan = plan;
    this.header = header;
    this.learning = learning;
    tookPositions = header.mayHavePositions;
    isFirst = plan.fieldCount() == 0;
    int inputs = header.width() - targets.columns().length;
    boolean isArray = inputs > 0 && inputs == header.unnamed.size();
    if (isFirst && learning && isArray && plan.chosen.isEmpty()) {
      plan.unnamed = header.unnamed;
      plan.terms.offset = inputs;
    }
    same = isArray && inputs == plan.unnamed.size() ? inputs : 0;
    fields = new Field[header.width() - same];
    features = new int[fields.length];
    Arrays.fill(features, Field.NONE);
    if (same == 0) {
      int[] labels = targets.columns();
      int[] columns = new int[inputs];
      for (int column = 0, label = 0; column < header.width(); column++) {
        if (label < labels.length && labels[label] == column) {
          label++;
        } else {
          columns[column - label] = column;
        }
      }
      match(columns);
    }
  }

  // Records whose keys vary are each matched anew, so this is written for speed.
  private void match(int[] columns) {
    List<String> names = new ArrayList<>(columns.length);
    for (int i = 0; i < columns.length; i++) {
      names.add(header.isHeaderless ? Numbered.FEATURE + i : header.column(columns[i]).name());
    }
    if (!header.isRecord) {
      Names.makeDistinct(names);
    }
    Field[] found = new Field[columns.length];
    for (int i = 0; i < columns.length; i++) {
      found[i] = byName(names.get(i));
    }
    if (!isFirst && !header.isRecord) {
      matchTable(names, found);
    }
    for (int i = 0; i < columns.length; i++) {
      if (found[i] == null) {
        unknown.add(names.get(i));
        found[i] = learning ? declare(names.get(i), header.column(columns[i])) : null;
      }
      fields[columns[i]] = found[i];
    }
    if (!isFirst && plan.hasTask() && !(header.isRecord && plan.regularFields().isEmpty())) {
      checkLacking(found);
    }
    if (!learning && header.isRecord && unknown.size() == 1 && !plan.hasOpenKeys()) {
      checkSpelling(unknown.get(0), names);
    }
  }

  /**
   * A field that only some rows have is never missed, but a name close to its own gives it away.
   */
  private void checkSpelling(String name, List<String> given) {
    for (int id = 0; id < plan.fields.size() && plan.notices.isNews("spelling"); id++) {
      Field field = plan.fields.get(id);
      if (field.optional && Looks.isMisspelling(name, field.name) && !given.contains(field.name)) {
        plan.notices.say(
            "spelling",
            "the model has no field %s. Is it %s, misspelt?"
                .formatted(Quoted.text(name), Quoted.text(field.name)));
      }
    }
  }

  /** A record's key that is a number counts as a position, unless fields have such names. */
  private Field byName(String name) {
    Field field = plan.field(name);
    if (field != null || isFirst) {
      return field;
    }
    int position = plan.unnamed.find(name);
    if (position < 0
        && header.mayHavePositions
        && Numbered.position(name) >= 0
        && plan.takesPositions()) {
      position = Numbered.position(name);
    }
    return position >= 0 && position < plan.fieldCount() ? at(position) : null;
  }

  private Field at(int position) {
    if (position >= plan.unnamed.size()) {
      return plan.fields.get(position - plan.unnamed.size());
    }
    Field field = new Field(-1 - position, Numbered.FEATURE);
    field.kind = Kind.NUMBER;
    field.feature = position;
    return field;
  }

  /** Tables may differ in the letter case of their names, or have no names at all. */
  private void matchTable(List<String> names, Field[] found) {
    List<String> known = new ArrayList<>(plan.unnamed);
    plan.fields.forEach(field -> known.add(field.name));
    if (known.equals(names)) {
      return;
    }
    Set<String> exact = new HashSet<>(names);
    Names loose = new Names(known);
    for (int i = 0; i < found.length; i++) {
      int position = found[i] == null ? loose.find(names.get(i)) : -1;
      found[i] = position >= 0 && exact.add(known.get(position)) ? at(position) : found[i];
    }
    boolean nameless = Numbered.from(names, Numbered.FEATURE) != null;
    boolean modelNameless = Numbered.from(known, Numbered.FEATURE) != null;
    // Names in common mean that the names are real, even if those of one side look made up.
    boolean anyFound = Arrays.stream(found).anyMatch(field -> field != null);
    if (found.length > 0 && (anyFound ? nameless && modelNameless : nameless || modelNameless)) {
      List<Field> all = IntStream.range(0, known.size()).mapToObj(this::at).toList();
      List<Field> used = all.stream().filter(plan::isUsed).toList();
      if (found.length != all.size() && found.length != used.size()) {
        throw header.error(
            "the model has %d features, but the data has %d".formatted(used.size(), found.length));
      }
      (found.length == all.size() ? all : used).toArray(found);
    }
  }

  private Field declare(String name, Column column) {
    Field field = header.isRecord || plan.isFixed() ? newField(plan, name) : addField(plan, name);
    if (field == null) {
      return null;
    }
    field.optional = !isFirst;
    if (column.type() == Column.Type.TIME && !field.chosen) {
      field.ignore("it holds dates");
    } else if (column.type() == Column.Type.NOMINAL
        && (!field.chosen || field.kind == Kind.CATEGORY)) {
      field.declare(column.categories());
      field.feature = plan.terms.add(field, Role.DECLARED_CATEGORY, 0);
    } else if (column.type() != Column.Type.ANY && (!field.chosen || field.kind == Kind.NUMBER)) {
      field.kind = Kind.NUMBER;
      field.feature = plan.terms.add(field, Role.NUMBER, 0);
      field.trend = field.chosen || header.isEncoded ? null : Trend.UNSEEN;
    }
    return field;
  }

  /** A new field, or null if the plan can take no more. */
  static Field newField(Plan plan, String name) {
    if (plan.isFixed() || plan.fields.size() >= MOST_FIELDS) {
      String why =
          plan.isFixed()
              ? plan.fixedFor + " cannot grow"
              : "a model has at most " + MOST_FIELDS + " fields";
      plan.notices.say(
          "new fields",
          "new columns such as %s are left out, as %s".formatted(Quoted.text(name), why));
      return null;
    }
    return addField(plan, name);
  }

  private static Field addField(Plan plan, String name) {
    Field field = plan.addField(name);
    Kind kind = plan.chosen.get(name);
    if (kind != null) {
      plan.choose(field, kind);
    }
    return field;
  }

  /** A table must have the columns that every learned row had. A record may leave out any. */
  private void checkLacking(Field[] found) {
    Set<Integer> given = new HashSet<>();
    for (Field field : found) {
      given.add(field == null ? Integer.MIN_VALUE : field.id);
    }
    List<Field> lacking = new ArrayList<>();
    for (int position = 0; !header.isRecord && position < plan.unnamed.size(); position++) {
      if (!given.contains(-1 - position)) {
        lacking.add(at(position));
      }
    }
    for (Field field : plan.regularFields()) {
      if (!given.contains(field.id) && plan.isUsed(field)) {
        lacking.add(field);
      }
    }
    if (lacking.isEmpty()) {
      return;
    }
    String names =
        Quoted.list(
            lacking.stream()
                .map(field -> field.id < 0 ? plan.unnamed.get(field.feature) : field.name)
                .toList());
    boolean allLacking = Arrays.stream(found).allMatch(field -> field == null || field.optional);
    if (!header.isRecord && (!learning || plan.isFixed() || allLacking || lacking.get(0).id < 0)) {
      throw header.error("the data lacks the model's features " + names);
    }
    // Where keys are words, every row has some new ones and lacks some old ones.
    boolean renamed =
        unknown.size() == lacking.size()
            && (unknown.size() == 1 || lacking.get(0).kind != Kind.NUMBER);
    if (!header.isRecord || renamed || (!unknown.isEmpty() && lacking.get(0).kind == Kind.TEXT)) {
      String instead =
          unknown.isEmpty()
              ? ""
              : ", and has %s, which is new. Is it misspelt?".formatted(Quoted.list(unknown));
      plan.notices.say(
          "lacks " + names,
          "%s lacks %s, which all earlier rows had%s".formatted(header.source, names, instead));
    }
    for (Field field : learning ? lacking : List.<Field>of()) {
      plan.makeOptional(field);
    }
  }
}

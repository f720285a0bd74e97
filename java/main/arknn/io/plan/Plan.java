package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.data.Schema;
import arknn.data.Shape;
import arknn.io.columns.LabelSpec;
import arknn.io.columns.Targets;
import arknn.io.table.Header;
import arknn.io.table.Numbered;
import arknn.io.text.Limits;
import arknn.io.text.Words;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What each column of a model's data is, and the features and labels that they have given so far.
 * An {@link Encoder} adds to it, and nothing is ever taken away, so a feature keeps its index.
 *
 * <p>The additions reach the learner's {@link Shape} at {@link #commit}. Until then {@link
 * #rollBack} undoes them, so that a bad row or batch changes nothing.
 */
public final class Plan {
  final Map<String, Kind> chosen = new LinkedHashMap<>();
  final List<Field> fields = new ArrayList<>();
  final Terms terms = new Terms();
  final Notices notices = new Notices(this);
  Numbered unnamed = Numbered.NONE;
  Outputs outputs = new Outputs();

  /** The learner that cannot take new features or labels, or null. */
  String fixedFor;

  /** Whether a single column of yes and no is to be a class, as the learner takes nothing else. */
  boolean prefersClass;

  /** Changes whenever columns that were matched have to be matched again. */
  int version;

  private final Map<String, Integer> ids = new HashMap<>();
  private final List<Integer> textFields = new ArrayList<>();
  private List<Field> regular; // Null until it is asked for.
  private int firstNumberAsName = Integer.MAX_VALUE;
  private int[] retired = {};
  private Shape shape;
  private int publishedSpellings;
  private int publishedTextFields;

  // The state at the last commit.
  private final Map<Integer, Field> committedFields = new HashMap<>();
  private Outputs committedOutputs = new Outputs();
  private int committedFieldCount;
  private int committedTerms;
  private int committedLabels;
  private int committedUnnamed;

  /** The plan of rows that are encoded already: it declares their features and labels. */
  public static Plan of(Schema schema) {
    Plan plan = new Plan();
    new Encoder(plan, Encoder.Use.LEARN).bind(Header.of(schema.name(), schema));
    plan.commit();
    return plan;
  }

  /** The plan of a model that was saved with only a schema. */
  public static Plan ofFormat1(Schema schema) {
    // Such a model stood in for the classes to come with these names.
    List<String> named =
        schema.labels().stream().filter(name -> !name.startsWith("(spare class ")).toList();
    Plan plan = of(new Schema(schema.name(), schema.features(), named, schema.classColumn()));
    plan.outputs.toldOfAbsence = true;
    plan.makeRoom(schema.labelCount());
    return plan;
  }

  /** Takes the user's word for these columns, whether or not they have come yet. */
  public void choose(Map<String, String> kinds) {
    Map<String, Kind> parsed = new LinkedHashMap<>();
    kinds.forEach((name, kind) -> parsed.put(name, Kind.of(kind)));
    chosen.putAll(parsed);
    parsed.forEach(
        (name, kind) -> {
          Field field = field(name);
          if (field != null) {
            choose(field, kind);
          }
        });
    version++;
  }

  void choose(Field field, Kind kind) {
    field.become(kind.isTarget() ? Kind.IGNORE : kind);
    field.chosen = true;
    field.reason = null;
  }

  /** The columns that the user has given a kind, with its name. */
  public Map<String, String> chosen() {
    Map<String, String> kinds = new LinkedHashMap<>();
    chosen.forEach((name, kind) -> kinds.put(name, kind.toString()));
    return kinds;
  }

  public void preferClass() {
    prefersClass = true;
  }

  /** Stops the growth, for a learner that cannot grow. */
  public void fix(String learner) {
    fixedFor = learner;
    version++;
  }

  /** Gives the shape at least this many labels, whether or not they have names yet. */
  public void makeRoom(int labels) {
    outputs.room = Math.max(outputs.room, labels);
    commit();
  }

  /** Whether nothing has been seen or chosen. */
  public boolean isBlank() {
    return fieldCount() == 0 && !hasTask() && chosen.isEmpty();
  }

  public boolean isText(String column) {
    return field(column).kind == Kind.TEXT;
  }

  public boolean isFixed() {
    return fixedFor != null;
  }

  /** Whether it is known yet if rows have one class or any number of labels. */
  public boolean hasTask() {
    return outputs.kind != null;
  }

  public boolean isSingleLabel() {
    return outputs.isSingleLabel();
  }

  /** Whether the labels first came as lists of tags, and so in no order that means anything. */
  public boolean hasTags() {
    return outputs.kind == Kind.TAGS;
  }

  /** The columns that are not labels, whether or not they are used. */
  public int fieldCount() {
    return unnamed.size() + fields.size();
  }

  /** The labels or classes, retired ones included. */
  public int labelCount() {
    return outputs.size();
  }

  /** The labels that the learner knows of, those with no name yet included. */
  public int shapeLabelCount() {
    return Math.max(outputs.size(), outputs.room);
  }

  /** The index of the label that has this name in any of its usual forms, or -1. */
  public int labelIndex(String name) {
    return outputs.names.find(name);
  }

  /** The columns that feed features, a vector counting as its length. */
  public int usedColumnCount() {
    int count = unnamed.size();
    for (Field field : fields) {
      count += !isUsed(field) ? 0 : field.kind == Kind.VECTOR ? field.vectorLength : 1;
    }
    return count;
  }

  boolean isUsed(Field field) {
    return field.kind != Kind.IGNORE && whyLeftOut(field) == null;
  }

  /** The names of the columns that are not labels; null if they have only positions. */
  public List<String> fieldNames() {
    List<String> names = fields.stream().map(field -> field.name).toList();
    return unnamed.size() > 0 ? null : names;
  }

  public String label(int index) {
    return outputs.names.list().get(index);
  }

  public List<String> labels() {
    return Collections.unmodifiableList(outputs.names.list());
  }

  /** The caller must not change the array. */
  public int[] retiredLabels() {
    return retired;
  }

  private void listRetired() {
    retired = IntStream.range(0, labelCount()).filter(this::isRetired).toArray();
  }

  /** Whether most fields came after the first row, as when the keys of records are words. */
  public boolean hasOpenKeys() {
    return fields.size() > 2 * regularFields().size() + 20;
  }

  /** Whether a label is one that answers may name: neither retired nor spare. */
  public boolean isLive(int label) {
    return label < labelCount() && !isRetired(label);
  }

  public boolean isRetired(int label) {
    return outputs.isRetired(label);
  }

  /** The columns that the user has made the labels, or that bear their names; maybe none. */
  public Targets targetsAmong(LabelSpec columns) {
    for (Kind target : List.of(Kind.TAGS, Kind.CLASS, Kind.LABEL)) {
      List<String> names =
          chosen.keySet().stream()
              .filter(name -> chosen.get(name) == target && columns.has(name))
              .toList();
      if (!names.isEmpty()) {
        return columns
            .named(names)
            .as(target == Kind.LABEL ? Targets.Kind.LABELS : Targets.Kind.valueOf(target.name()));
      }
    }
    String column = outputs.column == null && isSingleLabel() ? "class" : outputs.column;
    if (column != null && columns.has(column) && field(column) == null) {
      return columns
          .named(List.of(column))
          .as(isSingleLabel() ? Targets.Kind.CLASS : Targets.Kind.TAGS);
    }
    List<String> labels = isSingleLabel() ? List.of() : outputs.live();
    List<String> present =
        labels.stream()
            .filter(name -> columns.has(name) && field(columns.nameOf(name)) == null)
            .toList();
    return present.isEmpty() ? Targets.NONE : columns.named(present).as(Targets.Kind.LABELS);
  }

  /** Adds labels or classes that no row may have had yet. */
  public void declareLabels(List<String> names, Kind kind) {
    outputs.kind = hasTask() ? outputs.kind : kind;
    boolean allDeclared = outputs.declared == outputs.size();
    for (String name : names) {
      if (outputs.names.find(name) < 0) {
        outputs.add(Words.plain(name), fixedFor);
      }
    }
    outputs.declared = allDeclared ? outputs.size() : outputs.declared;
    version++;
  }

  /** Renames a label or, if the new name is null, retires it. */
  public void rename(String name, String other) {
    int label = outputs.rename(name, other);
    listRetired();
    outputs.speltLabels = Math.min(outputs.speltLabels, label);
    publishedSpellings = Math.min(publishedSpellings, label);
    spellNewLabels();
    commit();
    version++;
  }

  Field field(String name) {
    Integer id = ids.get(name);
    return id == null ? null : fields.get(id);
  }

  Field addField(String name) {
    Field field = new Field(fields.size(), name);
    ids.put(name, field.id);
    fields.add(field);
    if (Numbered.position(name) >= 0) {
      firstNumberAsName = Math.min(firstNumberAsName, field.id);
    }
    version++;
    return field;
  }

  /** The fields that every learned row has had. Only those of the first row can be among them. */
  List<Field> regularFields() {
    if (regular == null) {
      regular = fields.stream().filter(field -> !field.optional).toList();
    }
    return regular;
  }

  void makeOptional(Field field) {
    touch(field);
    field.optional = true;
    regular = null;
  }

  /** Whether a key that is a number means a position, because no field has such a name. */
  boolean takesPositions() {
    return firstNumberAsName >= fields.size();
  }

  /** Must come before each change to a field, so that it can be undone. */
  void touch(Field field) {
    if (field.id >= 0 && field.id < committedFieldCount && !committedFields.containsKey(field.id)) {
      committedFields.put(field.id, field.copy());
    }
  }

  void makeText(Field field) {
    touch(field);
    field.become(Kind.TEXT);
    giveWords(field);
  }

  /** Lets a field have words as features, whatever its kind. */
  void giveWords(Field field) {
    if (field.textColumn == Field.NONE) {
      touch(field);
      field.textColumn = textFields.size();
      textFields.add(field.id);
    }
  }

  /** Gives the words of the labels' names features, so that a learner can look for them in text. */
  void spellNewLabels() {
    int from = outputs.speltColumns == textFields.size() ? outputs.speltLabels : 0;
    for (int label = from; label < outputs.size(); label++) {
      spelling(label, !isFixed());
    }
    outputs.speltLabels = outputs.size();
    outputs.speltColumns = textFields.size();
  }

  private int[][] spelling(int label, boolean adding) {
    int[][] words = new int[isRetired(label) ? 0 : textFields.size()][];
    for (int column = 0; column < words.length; column++) {
      words[column] = terms.spelling(fields.get(textFields.get(column)), label(label), adding);
    }
    return words;
  }

  /** Keeps what has been added, and shows it to the learner. */
  public void commit() {
    committedFields.clear();
    committedOutputs = outputs.copy();
    committedFieldCount = fields.size();
    committedTerms = terms.vocabulary.size();
    committedLabels = outputs.size();
    committedUnnamed = unnamed.size();
    if (hasTask()) {
      publish();
    }
  }

  private void publish() {
    if (shape == null) {
      shape = new Shape(unnamed.size(), 0, isSingleLabel());
    }
    while (shape.featureCount() < terms.featureCount()) {
      int feature = shape.featureCount();
      if (feature < unnamed.size()) {
        shape.addFeature(Shape.Kind.NUMBER);
      } else {
        terms.extend(shape, fields.get(terms.fieldOf(feature)));
      }
    }
    while (shape.labelCount() < Math.max(outputs.size(), outputs.room)) {
      shape.addLabel();
    }
    int from = publishedTextFields == outputs.speltColumns ? publishedSpellings : 0;
    for (int label = from; !textFields.isEmpty() && label < outputs.speltLabels; label++) {
      shape.spell(label, spelling(label, false));
    }
    publishedSpellings = outputs.speltLabels;
    publishedTextFields = outputs.speltColumns;
  }

  /** Undoes all since the last commit. */
  public void rollBack() {
    committedFields.forEach(fields::set);
    committedFields.clear();
    while (fields.size() > committedFieldCount) {
      ids.remove(fields.remove(fields.size() - 1).name);
    }
    textFields.removeIf(id -> id >= fields.size() || fields.get(id).textColumn == Field.NONE);
    regular = null;
    firstNumberAsName = takesPositions() ? Integer.MAX_VALUE : firstNumberAsName;
    terms.vocabulary.truncate(committedTerms);
    outputs = committedOutputs.copy();
    outputs.names.truncate(committedLabels);
    unnamed = committedUnnamed == 0 ? Numbered.NONE : unnamed;
    terms.offset = unnamed.size();
    version++;
  }

  /** A live view of the features and labels. The plan must {@link #hasTask have a task}. */
  public Schema schema(String name, List<String> carried) {
    return LiveSchema.of(this, shape, () -> committedLabels, name, carried);
  }

  /** Each column's kind at present. One that has had no value yet counts as a number. */
  public Map<String, Kind> kinds() {
    Map<String, Kind> kinds = new LinkedHashMap<>();
    unnamed.forEach(name -> kinds.put(name, Kind.NUMBER));
    for (Field field : fields) {
      Kind kind = field.kind == null ? Kind.NUMBER : field.kind;
      kinds.put(field.name, whyLeftOut(field) == null ? kind : Kind.IGNORE);
    }
    if (outputs.kind == Kind.LABEL) {
      outputs.live().forEach(label -> kinds.putIfAbsent(label, Kind.LABEL));
    } else if (outputs.column != null) {
      kinds.putIfAbsent(outputs.column, outputs.kind);
    }
    return kinds;
  }

  /** Why a guess leaves a field out at present, or null. The only column must be meant. */
  String whyLeftOut(Field field) {
    return fieldCount() == 1 ? field.reason : field.whyLeftOut();
  }

  /** What the user should hear, and has not heard yet. */
  public List<String> takeNotices() {
    return notices.take();
  }

  /** Whether {@link #takeNotices} may have any. */
  public boolean mayHaveNotices() {
    return notices.arePending();
  }

  /** Saves the plan, or loads it into a new one. Nothing may be waiting for a commit. */
  public void persist(Archive archive) {
    for (String name : archive.list(List.copyOf(chosen.keySet()), Archive::text)) {
      chosen.put(
          name, Kind.valueOf(archive.text(archive.isLoading() ? null : chosen.get(name).name())));
    }
    int first = archive.integer(unnamed.first);
    unnamed = new Numbered(Numbered.FEATURE, first, archive.integer(unnamed.size()));
    if (unnamed.size() < 0 || unnamed.size() > Limits.COLUMNS) {
      throw new BadInputException("it has more columns than the limit of " + Limits.COLUMNS);
    }
    terms.offset = unnamed.size();
    List<String> names =
        archive.list(fields.stream().map(field -> field.name).toList(), Archive::text);
    Words lastCategories = null;
    for (int id = 0; id < names.size(); id++) {
      Field field = archive.isLoading() ? addField(names.get(id)) : fields.get(id);
      field.persist(archive, lastCategories);
      lastCategories = field.categories == null ? lastCategories : field.categories;
    }
    List<Integer> text = archive.list(textFields, (a, id) -> a.integer(id == null ? 0 : id));
    terms.vocabulary.persist(archive);
    outputs.persist(archive);
    fixedFor = archive.text(fixedFor);
    if (archive.isLoading()) {
      textFields.addAll(text);
      listRetired();
      commit();
    }
  }
}

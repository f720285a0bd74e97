package arknn.data;

import arknn.state.Archive;
import java.util.List;

/**
 * The names of what a stream's rows hold. If it has a {@link Growth}, its lists are live views that
 * lengthen as the stream is read.
 *
 * @param labels the names of the labels or, for single-label data, of the classes
 * @param classColumn the name of the class column; null for multi-label data
 * @param growth null if the lists are all there is to know
 */
public record Schema(
    String name, List<Column> features, List<String> labels, String classColumn, Growth growth) {
  /**
   * A feature. It is numeric if it has no categories; otherwise its value is an index in them.
   *
   * @param source the table's column that it comes from, such as "title" for "title:refund"
   */
  public record Column(String name, List<String> categories, String source) {
    public Column(String name, List<String> categories) {
      this(name, List.copyOf(categories), name);
    }

    public static Column numeric(String name) {
      return new Column(name, List.of());
    }

    /** Whether it is one word of a text, or one value of a category that was not declared. */
    public boolean isTerm() {
      return name.startsWith(source + ":") || name.startsWith(source + "=");
    }

    public boolean isNominal() {
      return !categories.isEmpty();
    }
  }

  /**
   * What the schema of an encoded table knows besides its names.
   *
   * @param declaredLabels how many labels, from the first on, the table named before any row
   * @param carried the columns whose raw text is in {@link Row#cells}
   */
  public record Growth(Shape shape, int declaredLabels, List<String> carried) {}

  /** A schema that is complete. */
  public Schema(String name, List<Column> features, List<String> labels, String classColumn) {
    this(name, features, labels, classColumn, null);
  }

  public Schema named(String other) {
    return new Schema(other, features, labels, classColumn, growth);
  }

  public boolean isMultiLabel() {
    return classColumn == null;
  }

  public int featureCount() {
    return features.size();
  }

  public int labelCount() {
    return labels.size();
  }

  public int declaredLabels() {
    return growth == null ? labelCount() : growth.declaredLabels;
  }

  public List<String> carried() {
    return growth == null ? List.of() : growth.carried;
  }

  /** Saves {@code schema} as it stands, or ignores it and loads; see {@link Archive}. */
  public static Schema persist(Archive archive, Schema schema) {
    Schema saved = archive.isLoading() ? new Schema("", List.of(), List.of(), null) : schema;
    return new Schema(
        archive.text(saved.name),
        archive.list(saved.features, Schema::persistColumn),
        archive.list(saved.labels, Archive::text),
        archive.text(saved.classColumn),
        archive.format() > 1 && archive.flag(saved.growth != null)
            ? new Growth(
                Shape.persist(archive, archive.isLoading() ? null : saved.growth.shape),
                archive.integer(saved.declaredLabels()),
                archive.list(saved.carried(), Archive::text))
            : null);
  }

  private static Column persistColumn(Archive archive, Column column) {
    Column saved = archive.isLoading() ? Column.numeric("") : column;
    String name = archive.text(saved.name);
    List<String> categories = archive.list(saved.categories, Archive::text);
    return new Column(name, categories, archive.format() > 1 ? archive.text(saved.source) : name);
  }
}

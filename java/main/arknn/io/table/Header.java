package arknn.io.table;

import arknn.data.BadInputException;
import arknn.data.Schema;
import arknn.io.columns.Targets;
import arknn.io.text.Limits;
import arknn.io.text.Notation;
import arknn.io.text.Words;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;

/** The columns of some rows. Rows with the same columns share one, so that it is matched once. */
public final class Header {
  private static final Words ZERO_ONE = Words.of(List.of("0", "1"));

  /** The source's name in messages. */
  public final String source;

  /** The leading columns that are numbers with no names, as an array's are. */
  public final Numbered unnamed;

  private final List<Column> columns;

  /** The labels' columns, if the source itself has settled which they are. */
  public Targets targets;

  /** Whether these are one record's keys, so that a field that they leave out is just 0. */
  public boolean isRecord;

  /** Whether a key such as 3 may stand for the fourth feature. */
  public boolean mayHavePositions;

  /** Whether the columns have only positions, and their names are made up. */
  public boolean isHeaderless;

  /** Whether the columns are features already, to be taken as they are. */
  public boolean isEncoded;

  /** Whether only the first rows' values have made the one label column a class. */
  public boolean classIsAGuess;

  /** The file beside which a MULAN file may name the labels, or null. */
  public Path file;

  public Notation notation = new Notation('.', true);

  /**
   * For each column after the unnamed ones, whether the encoder needs no more than its number. A
   * source of text may then parse it, and need not make a string.
   */
  public final boolean[] wantsNumber;

  public Header(String source, Numbered unnamed, List<Column> columns) {
    this.source = source;
    this.unnamed = unnamed;
    this.columns = columns;
    this.wantsNumber = new boolean[columns.size()];
    if (width() > Limits.COLUMNS) {
      throw error("there are more columns than the limit of " + Limits.COLUMNS);
    }
  }

  /** The columns of rows that are encoded already: the features, then the labels or the class. */
  public static Header of(String source, Schema schema) {
    boolean numeric = schema.features().stream().noneMatch(Schema.Column::isNominal);
    List<String> names = schema.features().stream().map(Schema.Column::name).toList();
    Numbered unnamed = numeric ? Numbered.from(names, Numbered.FEATURE) : null;
    List<Column> columns = new ArrayList<>();
    Words categories = ZERO_ONE;
    for (Schema.Column feature : unnamed == null ? schema.features() : List.<Schema.Column>of()) {
      if (feature.isNominal() && !categories.list().equals(feature.categories())) {
        categories = Words.of(feature.categories());
      }
      columns.add(
          feature.isNominal()
              ? Column.nominal(feature.name(), categories)
              : Column.of(feature.name(), Column.Type.NUMBER));
    }
    if (schema.isMultiLabel()) {
      schema.labels().forEach(label -> columns.add(Column.nominal(label, ZERO_ONE)));
    } else {
      columns.add(Column.nominal(schema.classColumn(), Words.of(schema.labels())));
    }
    Header header = new Header(source, unnamed == null ? Numbered.NONE : unnamed, columns);
    header.isEncoded = true;
    header.setTargetsFrom(
        schema.featureCount(), schema.isMultiLabel() ? Targets.Kind.LABELS : Targets.Kind.CLASS);
    return header;
  }

  /** Makes the columns from {@code first} on the labels. */
  public void setTargetsFrom(int first, Targets.Kind kind) {
    int[] indices = new int[width() - first];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = first + i;
    }
    targets = new Targets(kind, indices);
  }

  public int width() {
    return unnamed.size() + columns.size();
  }

  public Column column(int index) {
    return index < unnamed.size()
        ? Column.of(unnamed.get(index), Column.Type.NUMBER)
        : columns.get(index - unnamed.size());
  }

  public List<String> names() {
    return new AbstractList<>() {
      @Override
      public String get(int index) {
        return column(index).name();
      }

      @Override
      public int size() {
        return width();
      }
    };
  }

  public BadInputException error(String cause) {
    return new BadInputException(source + ": " + cause);
  }
}

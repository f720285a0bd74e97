package arknn.data;

import arknn.state.Archive;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What a learner needs to know of its rows: the features and labels, without their names. Only the
 * shape of a learner that can grow is added to after the learner is made.
 */
public final class Shape implements Serializable {
  private static final long serialVersionUID = 2L;
  private static final int[][] UNSPELT = {};

  /** What a feature's value means. */
  public enum Kind {
    NUMBER,
    /** The value is the index of a category. */
    CATEGORY,
    /** The value says whether a word occurs in a text. */
    WORD
  }

  private static final Kind[] KINDS = Kind.values();

  private final boolean singleLabel;
  private int featureCount;
  private int labelCount;
  // Features past the end of these are numbers, so that a wide numeric shape takes no room.
  private byte[] kinds = {};
  private int[] textColumns = {};
  private final List<int[][]> spellings = new ArrayList<>();

  /** Numeric features and any number of labels a row. */
  public Shape(int featureCount, int labelCount) {
    this(featureCount, labelCount, false);
  }

  /** Numeric features only. */
  public Shape(int featureCount, int labelCount, boolean singleLabel) {
    this.featureCount = featureCount;
    this.labelCount = labelCount;
    this.singleLabel = singleLabel;
  }

  /** The shape of a schema's rows. If the schema grows, it grows with it. */
  public static Shape of(Schema schema) {
    if (schema.growth() != null) {
      return schema.growth().shape();
    }
    Shape shape = new Shape(0, schema.labelCount(), !schema.isMultiLabel());
    for (Schema.Column column : schema.features()) {
      shape.addFeature(column.isNominal() ? Kind.CATEGORY : Kind.NUMBER);
    }
    return shape;
  }

  /** Whether each row has exactly one label, its class. */
  public boolean isSingleLabel() {
    return singleLabel;
  }

  public int featureCount() {
    return featureCount;
  }

  public int labelCount() {
    return labelCount;
  }

  public Kind kind(int feature) {
    return feature < kinds.length ? KINDS[kinds[feature]] : Kind.NUMBER;
  }

  public boolean isNominal(int feature) {
    return kind(feature) == Kind.CATEGORY;
  }

  public boolean anyNominal() {
    for (byte kind : kinds) {
      if (KINDS[kind] == Kind.CATEGORY) {
        return true;
      }
    }
    return false;
  }

  /** The text column, counted from 0, that a word belongs to. */
  public int textColumn(int word) {
    return textColumns[word];
  }

  /**
   * For each text column, the words that spell a label's name in it. Columns past the end, and
   * empty entries, have no spelling. The caller must not change the arrays.
   */
  public int[][] spelling(int label) {
    return label < spellings.size() ? spellings.get(label) : UNSPELT;
  }

  /** Returns the new feature's index. */
  @SuppressWarnings("EnumOrdinal") // A byte for each of millions of features.
  public int addFeature(Kind kind) {
    if (kind != Kind.NUMBER) {
      if (featureCount >= kinds.length) {
        kinds = Arrays.copyOf(kinds, roomFor(featureCount));
      }
      kinds[featureCount] = (byte) kind.ordinal();
    }
    return featureCount++;
  }

  /** Adds a feature of the kind {@link Kind#WORD}, and returns its index. */
  public int addWord(int textColumn) {
    if (featureCount >= textColumns.length) {
      textColumns = Arrays.copyOf(textColumns, roomFor(featureCount));
    }
    textColumns[featureCount] = textColumn;
    return addFeature(Kind.WORD);
  }

  /** Returns the new label's index. */
  public int addLabel() {
    return labelCount++;
  }

  /** Sets a label's {@link #spelling}. */
  public void spell(int label, int[][] wordsByTextColumn) {
    while (spellings.size() <= label) {
      spellings.add(UNSPELT);
    }
    spellings.set(label, wordsByTextColumn);
  }

  /** Saves {@code shape}, or ignores it and loads; see {@link Archive}. */
  static Shape persist(Archive archive, Shape shape) {
    Shape from = archive.isLoading() ? new Shape(0, 0) : shape;
    Shape to =
        new Shape(
            archive.integer(from.featureCount),
            archive.integer(from.labelCount),
            archive.flag(from.singleLabel));
    to.kinds = archive.bytes(from.kinds);
    to.textColumns = archive.ints(from.textColumns);
    to.spellings.addAll(archive.list(from.spellings, Shape::persistSpelling));
    return to;
  }

  private static int[][] persistSpelling(Archive archive, int[][] spelling) {
    return archive
        .list(spelling == null ? null : List.of(spelling), Archive::ints)
        .toArray(UNSPELT);
  }

  private static int roomFor(int index) {
    return index + index / 2 + 8;
  }
}

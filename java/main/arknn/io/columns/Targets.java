package arknn.io.columns;

/**
 * The columns that are to be predicted.
 *
 * @param columns ascending, from 0
 */
public record Targets(Kind kind, int[] columns) {
  /** What the columns hold. */
  public enum Kind {
    /** One binary label each. */
    LABELS,
    /** The one class of each row. */
    CLASS,
    /** A list of label names in each cell. */
    TAGS,
    /** A single column whose values have to tell which of the above it is. */
    UNDECIDED
  }

  public static final Targets NONE = new Targets(Kind.LABELS, new int[0]);

  public static Targets of(int... columns) {
    return new Targets(columns.length == 1 ? Kind.UNDECIDED : Kind.LABELS, columns);
  }

  public Targets as(Kind decided) {
    return new Targets(decided, columns);
  }
}

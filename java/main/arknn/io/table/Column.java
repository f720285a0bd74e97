package arknn.io.table;

import arknn.io.text.Words;

/**
 * A column as its source declares it.
 *
 * @param categories null unless the column is nominal
 */
public record Column(String name, Type type, Words categories) {
  /** A row may leave out the zeros of a NUMBER, NOMINAL or TIME column, but not of an ANY one. */
  public enum Type {
    /** Only the values can tell. */
    ANY,
    NUMBER,
    /** Its cells are indices of its categories. */
    NOMINAL,
    /** Its cells are milliseconds since 1970. */
    TIME
  }

  public static Column of(String name, Type type) {
    return new Column(name, type, null);
  }

  public static Column nominal(String name, Words categories) {
    return new Column(name, Type.NOMINAL, categories);
  }

  /** Whether it is declared with a word for yes, a word for no, or one of each. */
  public boolean isBoolean() {
    if (type != Type.NOMINAL || categories.size() > 2) {
      return false;
    }
    int first = Words.truth(categories.list().get(0));
    if (categories.size() == 1) {
      return first >= 0;
    }
    boolean signs = categories.indexOf("-1") >= 0 && categories.indexOf("1") >= 0;
    return signs || first + Words.truth(categories.list().get(1)) == 1;
  }
}

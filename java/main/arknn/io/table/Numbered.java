package arknn.io.table;

import java.util.AbstractList;
import java.util.List;

/** The names of columns that have none, such as x0, x1, ... They take no room, however many. */
public final class Numbered extends AbstractList<String> {
  public static final String FEATURE = "x";
  public static final String LABEL = "y";
  public static final Numbered NONE = new Numbered(FEATURE, 0, 0);

  public final int first;
  private final String prefix;
  private final int count;

  public Numbered(String prefix, int first, int count) {
    this.prefix = prefix;
    this.first = first;
    this.count = count;
  }

  /** The names as numbered ones, counting from 0 or from 1; null if they are real names. */
  public static Numbered from(List<String> names, String prefix) {
    for (int first = 0; first <= 1; first++) {
      Numbered numbered = new Numbered(prefix, first, names.size());
      if (numbered.equals(names)) {
        return numbered;
      }
    }
    return null;
  }

  @Override
  public String get(int index) {
    return prefix + (first + index);
  }

  @Override
  public int size() {
    return count;
  }

  /** The name's position, or -1. */
  public int find(String name) {
    int index = name.startsWith(prefix) ? position(name.substring(prefix.length())) - first : -1;
    return index >= 0 && index < count && get(index).equals(name) ? index : -1;
  }

  /** The number that a name of a few digits is, or -1. */
  public static int position(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) < '0' || name.charAt(i) > '9') {
        return -1;
      }
    }
    return name.isEmpty() || name.length() > 9 ? -1 : Integer.parseInt(name);
  }
}

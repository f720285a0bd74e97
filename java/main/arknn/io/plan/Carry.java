package arknn.io.plan;

import arknn.io.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Keeps the raw text of some columns with each row, for those who need more than its features. */
public final class Carry {
  private final Words columns;
  private final int named;
  private final boolean allWords;
  private String[] cells;

  /** Carries the named columns and, if {@code allWords}, any of text or undeclared categories. */
  public Carry(List<String> names, boolean allWords) {
    this.columns = Words.of(names);
    this.named = columns.size();
    this.allWords = allWords;
  }

  public static Carry nothing() {
    return new Carry(List.of(), false);
  }

  /** The columns so far, as a live view. */
  List<String> columns() {
    return columns.list();
  }

  List<String> named() {
    return columns.list().subList(0, named);
  }

  boolean names(Field field) {
    return named > 0 && columns.indexOf(field.name) >= 0 && columns.indexOf(field.name) < named;
  }

  void offer(Field field, Object value) {
    boolean words =
        field.kind == Kind.TEXT || (field.kind == Kind.CATEGORY && field.categories == null);
    if ((!(allWords && words && field.whyLeftOut() == null) && !names(field))
        || Values.isGap(value)) {
      return;
    }
    columns.add(field.name);
    cells = cells == null ? new String[columns.size()] : Arrays.copyOf(cells, columns.size());
    cells[columns.indexOf(field.name)] =
        Values.items(value).stream()
            .filter(item -> item != null)
            .map(Values::name)
            .collect(Collectors.joining(" "));
  }

  /** The cells offered since the last call, or null if there were none. */
  String[] take() {
    String[] taken = cells;
    cells = null;
    return taken;
  }
}

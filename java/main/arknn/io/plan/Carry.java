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
  private final boolean verbatim;
  private String[] cells;

  /** Carries the named columns and, if {@code allWords}, any of text or undeclared categories. */
  public Carry(List<String> names, boolean allWords) {
    this(names, allWords, false);
  }

  private Carry(List<String> names, boolean allWords, boolean verbatim) {
    this.columns = Words.of(names);
    this.named = columns.size();
    this.allWords = allWords;
    this.verbatim = verbatim;
  }

  public static Carry nothing() {
    return new Carry(List.of(), false);
  }

  /**
   * For those who copy or count a table, and learn nothing from it. Words are carried and give no
   * features, and no cell is left out on a guess that later rows may overturn.
   */
  public static Carry verbatim() {
    return new Carry(List.of(), true, true);
  }

  /** Whether it would carry nothing from rows that have no words. */
  public boolean isIdle() {
    return named == 0 && !verbatim;
  }

  boolean isVerbatim() {
    return verbatim;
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
    if (!(names(field) || (allWords && holdsWords(field, value))) || Values.isGap(value)) {
      return;
    }
    int cell = columns.indexOf(field.name);
    if (cell < 0) {
      cell = columns.size();
      columns.add(field.name);
    }
    if (cells == null || cells.length < columns.size()) {
      cells = cells == null ? new String[columns.size()] : Arrays.copyOf(cells, columns.size());
    }
    cells[cell] =
        value instanceof String text
            ? field.kind == Kind.TEXT ? text : Words.plain(text)
            : Values.items(value).stream()
                .filter(item -> item != null)
                .map(Values::name)
                .collect(Collectors.joining(" "));
  }

  private boolean holdsWords(Field field, Object value) {
    boolean words =
        field.kind == Kind.TEXT || (field.kind == Kind.CATEGORY && field.categories == null);
    if (!verbatim) {
      return words && field.whyLeftOut() == null;
    }
    boolean mayTurn = value instanceof String || (field.trend != null && field.isNamedAsId());
    return words || (field.kind == Kind.NUMBER && !field.isPlainNumber() && mayTurn);
  }

  /** The cells offered since the last call, or null if there were none. */
  String[] take() {
    String[] taken = cells;
    cells = null;
    return taken;
  }
}

package arknn.io.table;

import arknn.io.columns.Targets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Makes rows of records, with a new header only when the keys differ from the last record's. */
public final class Records {
  private final String source;
  private final Cells.Places places;
  private final Cells cells = new Cells();
  private Header header;
  private Targets.Kind kind;
  private List<String> keys;
  private List<String> labelKeys;

  public Records(String source, Cells.Places places) {
    this.source = source;
    this.places = places;
  }

  /** For records that come one at a time, and so have no place. */
  public Records() {
    this("the row", row -> "");
  }

  /** A record that may hold its labels among its fields. */
  public Cells whole(Map<String, ?> record, long row) {
    return add(start(new ArrayList<>(record.keySet()), List.of(), null, row), record.values());
  }

  /**
   * A record and its labels: a collection of tags, a map from labels to whether they are present,
   * one class, or null if they are unknown.
   */
  public Cells of(Map<String, ?> record, Object labels) {
    List<String> names = new ArrayList<>(record.keySet());
    if (labels instanceof Map<?, ?> map) {
      List<String> labelNames = map.keySet().stream().map(String::valueOf).toList();
      return add(
          add(start(names, labelNames, Targets.Kind.LABELS, 0), record.values()), map.values());
    }
    if (labels == null) {
      return add(start(names, List.of(), Targets.Kind.LABELS, 0), record.values());
    }
    boolean tags = labels instanceof Collection;
    start(
        names, List.of(tags ? "tags" : "class"), tags ? Targets.Kind.TAGS : Targets.Kind.CLASS, 0);
    return add(add(cells, record.values()), List.of(labels));
  }

  /**
   * An empty row, to which the caller adds a cell for each key and then for each label's key.
   *
   * @param keys {@link Numbered} if the cells have only positions
   * @param kind what the labels' cells are; null if the labels are among the keys
   */
  public Cells start(List<String> keys, List<String> labelKeys, Targets.Kind kind, long row) {
    if (header == null
        || kind != this.kind
        || !same(keys, this.keys)
        || !same(labelKeys, this.labelKeys)) {
      Numbered unnamed = keys instanceof Numbered numbered ? numbered : Numbered.NONE;
      List<Column> columns = new ArrayList<>();
      for (List<String> names : List.of(keys.subList(unnamed.size(), keys.size()), labelKeys)) {
        for (String name : names) {
          columns.add(Column.of(name, Column.Type.ANY));
        }
      }
      header = new Header(source, unnamed, columns);
      header.isRecord = !(keys instanceof Numbered);
      if (kind != null) {
        header.setTargetsFrom(keys.size(), kind);
      }
      this.kind = kind;
      this.keys = keys;
      this.labelKeys = labelKeys;
    }
    cells.start(header, places, row);
    return cells;
  }

  private static boolean same(List<String> some, List<String> others) {
    return some.size() == others.size()
        && (some instanceof Numbered ? others instanceof Numbered : some.equals(others));
  }

  /** Adds the values as the row's next cells. */
  public static Cells add(Cells cells, Collection<?> values) {
    for (Object value : values) {
      cells.add(cells.size, value);
    }
    return cells;
  }
}

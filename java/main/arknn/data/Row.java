package arknn.data;

import arknn.state.Archive;

/**
 * One example of a stream, immutable.
 *
 * @param cells the raw text of the columns in {@link Schema#carried}, or null if none was asked
 *     for. A cell that is null, or past the array's end, is missing. They are never saved.
 */
public record Row(Features features, Labels labels, double weight, String[] cells) {
  public Row(Features features, Labels labels, double weight) {
    this(features, labels, weight, null);
  }

  public Row(Features features, Labels labels) {
    this(features, labels, 1);
  }

  /** The raw text of a carried column, or null. */
  public String cell(int carried) {
    return cells == null || carried < 0 || carried >= cells.length ? null : cells[carried];
  }

  /** Whether a learner may train on this row: it needs known labels and a positive weight. */
  public boolean isTrainable() {
    return weight > 0 && !labels.isUnknown();
  }

  /** Saves {@code row}, or ignores it and loads; see {@link Archive}. */
  public static Row persist(Archive archive, Row row) {
    boolean loading = archive.isLoading();
    Features features = Features.persist(archive, loading ? null : row.features);
    Labels labels = Labels.persist(archive, loading ? null : row.labels);
    double weight = archive.real(loading ? 0 : row.weight);
    return loading ? new Row(features, labels, weight) : row;
  }
}

package arknn.data;

import arknn.state.Archive;

/** One example of a stream, immutable. */
public record Row(Features features, Labels labels, double weight) {
  public Row(Features features, Labels labels) {
    this(features, labels, 1);
  }

  /** Whether a learner may train on this row: it needs a known label and a positive weight. */
  public boolean isTrainable() {
    return weight > 0 && labels.knownCount() > 0;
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

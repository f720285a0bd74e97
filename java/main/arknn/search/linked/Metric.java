package arknn.search.linked;

import arknn.state.Archive;

/** How much each place and each sparse column counts in the dot product of two points. */
public final class Metric {
  private final float[] byPlace;
  private final float[] byColumn;

  /** Columns past the end count once. */
  public Metric(float[] byPlace, float[] byColumn) {
    this.byPlace = byPlace;
    this.byColumn = byColumn;
  }

  int places() {
    return byPlace.length;
  }

  float ofPlace(int place) {
    return byPlace[place];
  }

  float ofColumn(int column) {
    return column < byColumn.length ? byColumn[column] : 1;
  }

  float denseSquare(Point x) {
    float even = 0;
    float odd = 0;
    int place = 0;
    for (; place + 1 < byPlace.length; place += 2) {
      even += byPlace[place] * x.dense[place] * x.dense[place];
      odd += byPlace[place + 1] * x.dense[place + 1] * x.dense[place + 1];
    }
    return even
        + odd
        + (place < byPlace.length ? byPlace[place] * x.dense[place] * x.dense[place] : 0);
  }

  float sparseSquare(Point x) {
    float square = 0;
    for (int p = 0; p < x.size; p++) {
      square += ofColumn(x.columns[p]) * x.values[p] * x.values[p];
    }
    return square;
  }

  /** Saves this metric, or loads another. */
  Metric persist(Archive archive) {
    return new Metric(archive.floats(byPlace), archive.floats(byColumn));
  }
}

package arknn.learn.adjusting;

import arknn.learn.adjusting.PlainWindow.Stored;
import arknn.search.ranked.PlainEuclidean;

/** MLSAMPkNN, written literally. */
record PlainPunitive(PlainWindow window, int k, double penalty, int labelCount)
    implements PlainWindow.Model {
  @Override
  public double[] predict(double[] x) {
    return PlainWindow.vote(window.byDistance(window.rows, x), k, labelCount);
  }

  @Override
  public void train(double[] x, boolean[] y) {
    for (Stored row : PlainEuclidean.first(k, window.byDistance(window.rows, x))) {
      for (int label = 0; label < labelCount; label++) {
        row.errors += row.y[label] == y[label] ? 0 : 1;
      }
    }
    window.store(new Stored(x, y, 1), penalty, order -> PlainWindow.vote(order, k, labelCount));
  }

  @Override
  public int size() {
    return window.rows.size();
  }
}

package arknn.learn.plus;

import arknn.search.Nearest;

/** The neighbours' labelsets, each with two shares of the vote: a broad one and a sharp one. */
final class Ballot {
  Labelset[] labelsets = {};
  float[] broad = {};
  float[] sharp = {};
  int size;

  /** The similarity of the nearest row; 0 if there is none. */
  float closeness;

  /**
   * A broad vote goes by the square of similarity. A sharp one goes by the sixth power of the row's
   * place between the furthest neighbour (0) and the nearest (1), so it suits any scale of
   * distances.
   */
  void fill(Nearest neighbours, SimilarityWindow window) {
    size = neighbours.size();
    if (labelsets.length < size) {
      labelsets = new Labelset[size];
      broad = new float[size];
      sharp = new float[size];
    }
    if (size == 0) {
      closeness = 0;
      return;
    }
    closeness = (float) (1 - neighbours.distance(0));
    double furthest = neighbours.distance(size - 1) + 1e-6; // So that equals all count as nearest.
    double span = furthest - neighbours.distance(0);
    float broadTotal = 0;
    float sharpTotal = 0;
    for (int rank = 0; rank < size; rank++) {
      int slot = neighbours.id(rank);
      float ratio = (float) (1 - neighbours.distance(rank)) / closeness;
      float place = (float) ((furthest - neighbours.distance(rank)) / span);
      float cube = place * place * place;
      labelsets[rank] = window.labelset(slot);
      broad[rank] = window.weight(slot) * (ratio * ratio);
      sharp[rank] = window.weight(slot) * (cube * cube + 1e-9f);
      broadTotal += broad[rank];
      sharpTotal += sharp[rank];
    }
    for (int rank = 0; rank < size; rank++) {
      broad[rank] /= broadTotal;
      sharp[rank] /= sharpTotal;
    }
  }
}

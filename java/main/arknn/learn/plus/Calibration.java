package arknn.learn.plus;

import arknn.state.Archive;

/**
 * Corrects the labels' probabilities by how far those near each tenth have lately been off. The
 * logistic model is right on the whole, but its curve has not quite the shape of the truth.
 */
final class Calibration {
  private static final int KNOTS = 11;

  /** The length of a row's record: for each knot a sum of errors, and a sum of weights. */
  static final int RECORD = 2 * KNOTS;

  private static final float DOUBT = 100;
  private static final float MOST_WEIGHT = 3000;
  private static final float LEAST_LEARNED = 0.01f;

  private float[] sums = new float[RECORD];

  /** A probability stays between 0 and 1, and small ones keep their order. */
  float correct(float p) {
    int knot = Math.min(KNOTS - 2, (int) (p * (KNOTS - 1)));
    float share = p * (KNOTS - 1) - knot;
    float low = corrected(knot);
    return low + share * (Math.max(low + 0.01f, corrected(knot + 1)) - low);
  }

  private float corrected(int knot) {
    float p = knot / (KNOTS - 1f) + sums[2 * knot] / (Math.abs(sums[2 * knot + 1]) + DOUBT);
    return knot == 0 ? 0 : Math.max(0.01f, Math.min(knot == KNOTS - 1 ? 1 : 0.98f, p));
  }

  /** Learns from a revealed verdict, and adds what it learns to the record, unless that is null. */
  void learn(Verdict verdict, float weight, float[] record, int at) {
    for (int i = 0; i < verdict.count; i++) {
      float p = verdict.probabilities[i];
      if (p >= LEAST_LEARNED && verdict.truths[i] != Verdict.UNKNOWN) {
        int knot = (int) (p * (KNOTS - 1) + 0.5f);
        float error = weight * ((verdict.truths[i] == Verdict.PRESENT ? 1 : 0) - p);
        float keep = sums[2 * knot + 1] > MOST_WEIGHT ? 0.9f : 1;
        sums[2 * knot] = keep * sums[2 * knot] + error;
        sums[2 * knot + 1] = keep * sums[2 * knot + 1] + weight;
        if (record != null) {
          record[at + 2 * knot] += error;
          record[at + 2 * knot + 1] += weight;
        }
      }
    }
  }

  void retract(float[] record, int at) {
    for (int i = 0; i < RECORD; i++) {
      sums[i] -= record[at + i];
    }
  }

  void persist(Archive archive) {
    sums = archive.floats(sums);
  }
}

package arknn.learn.plus;

/** What the predicted labelset should score best on. */
public enum Goal {
  BALANCED(0.5f, 1, 1),
  SUBSET_ACCURACY(1, 0, 0),
  ACCURACY(0, 1, 0),
  F_MEASURE(0, 0, 1),
  HAMMING_SCORE(0, 0, 0),
  MACRO_F_MEASURE(0, 0, 0);

  final float subset;
  final float accuracy;
  final float fMeasure;

  Goal(float subset, float accuracy, float fMeasure) {
    this.subset = subset;
    this.accuracy = accuracy;
    this.fMeasure = fMeasure;
  }

  /** Whether it scores a row's labels together, and not each label by itself. */
  boolean isAboutRows() {
    return subset + accuracy + fMeasure > 0;
  }

  /**
   * The accuracy and F of two sets, as this goal weighs them, from their overlap and total size.
   */
  float credit(float overlap, float sizes) {
    return overlap * (accuracy / (sizes - overlap) + 2 * fMeasure / sizes);
  }
}

package arknn.learn.plus;

/** What the weights that learn by AdaGrad share, beside the kernel that takes their steps. */
final class AdaGrad {
  private AdaGrad() {}

  /** Reverses a step, exactly if it was the last one. The weight stays as slow to move as it is. */
  static void undo(float[] table, int at, int toSquares, float step, float rate, float damping) {
    float squares = Math.max(table[at + toSquares], step * step);
    table[at] -= rate * step / Curves.sqrt(squares + damping);
  }
}

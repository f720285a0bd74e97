package arknn.learn.project;

import arknn.data.Features;
import arknn.state.Archive;
import java.util.List;

/** A linear map from wide rows to a few dimensions. It visits only a row's non-zero values. */
public interface Projection {
  /** Whether a row is small enough that no sum over it, or over many like it, can overflow. */
  static boolean accepts(Features x) {
    double square = 0;
    for (int p = 0; !x.isBinary() && p < x.size(); p++) {
      if (Math.abs(x.value(p)) > 1e80) { // Lesser ones cannot tip the sum.
        square += x.value(p) * x.value(p);
      }
    }
    return square <= 1e200;
  }

  int dimensions();

  /** Overwrites {@code z} with the image of {@code x}. */
  void project(Features x, double[] z);

  /** Hears of a training row. Returns how the map changed, or null if it did not. */
  default Change learn(Features x) {
    return null;
  }

  /** Saves or loads what was learnt; a map that follows from its seed has nothing to save. */
  default void persist(Archive archive) {}

  /**
   * A change of basis, under which an old image {@code z} is best taken as {@code rotation z +
   * shift}. The rotation has a row for each new axis and a column for each old one.
   *
   * @param recent the rows that caused it, oldest first, which can be projected afresh
   */
  record Change(double[][] rotation, double[] shift, List<Features> recent) {}
}

package arknn.search.sliding;

import arknn.data.Features;
import arknn.search.Nearest;
import arknn.search.Ring;
import arknn.state.Archive;

/**
 * The latest rows, under the squared distance {@code Σ ((x - y) * (1 / (high - low)))²}. The ranges
 * are those of the rows now stored, and a feature that is constant among them is left out.
 */
public interface EuclideanWindow {
  Ring ring();

  /** Stores a row, in place of the oldest if the window is full. */
  void add(Features x);

  /** Offers {@code out} at least the rows that it will keep. The window must not be empty. */
  void search(Features x, Nearest out);

  /** The row in a slot, as it is stored; null if it has been forgotten. */
  Features features(int slot);

  /** Rows keep their ages, but not their slots. */
  void persist(Archive archive);
}

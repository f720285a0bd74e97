package arknn.search.linked;

import arknn.simd.Kernels;
import java.util.Arrays;

/** A reusable vector in two parts: values that every row has, and a list of those that few have. */
public final class Point {
  /** By place, and padded with zeros to its {@link #denseLength}. */
  public float[] dense = {};

  /** The first {@link #size} are distinct, in any order. */
  public int[] columns = {};

  public float[] values = {};
  public int size;

  /** A few places are quicker in a plain loop than padded to a block of the kernels. */
  public static int denseLength(int places) {
    return places <= 12 ? places : Kernels.roundUp(places);
  }

  /** Empties the list, and makes room for {@code most} values in it. */
  public void reset(int denseLength, int most) {
    size = 0;
    if (dense.length != denseLength) {
      dense = new float[denseLength];
    }
    if (columns.length < most) {
      columns = new int[most + most / 4];
      values = Arrays.copyOf(values, columns.length);
    }
  }
}

package arknn.learn.plus;

/** A reusable sparse vector; its columns are distinct, in any order. */
final class Point {
  int[] columns = {};
  float[] values = {};
  int size;

  /** Empties it, and makes room for {@code most} values. */
  void reset(int most) {
    size = 0;
    if (columns.length < most) {
      columns = new int[most + most / 4];
      values = new float[columns.length];
    }
  }
}

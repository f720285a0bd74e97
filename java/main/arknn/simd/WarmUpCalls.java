package arknn.simd;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** For the {@link WarmUp}: a call of each kernel at a given length, down its usual branches. */
final class WarmUpCalls {
  static final int SHORT = 512;
  static final int LONG = 2 * SHORT - Kernels.BLOCK;

  private static final int ROOM = 2 * SHORT;

  private final Random random = new Random(1);
  private final double[] doubles = random.doubles(ROOM).toArray();
  private final float[] floats = new float[ROOM];
  private final int[] ints = random.ints(ROOM).toArray();
  private final int[] starts = random.ints(ROOM, 0, SHORT).toArray();
  private final double[][] doubleColumns = {doubles, doubles, doubles, doubles, doubles};
  private final float[][] floatColumns = {floats, floats, floats, floats};
  private final int[][] intColumns = {ints, ints, ints, ints};
  private final int[] ascending = IntStream.range(0, ROOM).map(i -> i + i / 100).toArray();
  private final double[] zeros = new double[ROOM];
  private final double[] ones = DoubleStream.generate(() -> 1).limit(ROOM).toArray();
  private final long[] longs = random.longs(ROOM).toArray();
  private final short[] gains = new short[ROOM];
  private final short[] shortsOut = new short[ROOM];
  private final long[] longsOut = new long[ROOM];
  private final double[] doublesOut = new double[ROOM];
  private final float[] floatsOut = new float[ROOM];
  private final int[] intsOut = new int[ROOM];

  WarmUpCalls() {
    for (int i = 0; i < ROOM; i++) {
      floats[i] = (float) doubles[i];
    }
  }

  @SuppressWarnings("unchecked")
  <T> List<ObjIntConsumer<T>> of(Class<T> type) {
    Map<Class<?>, List<?>> calls =
        Map.of(
            Kernels.class,
            general(),
            CodeKernels.class,
            codes(),
            RowKernels.class,
            rows(),
            DistanceKernels.class,
            distances(),
            BitKernels.class,
            bits());
    return (List<ObjIntConsumer<T>>) calls.get(type);
  }

  private List<ObjIntConsumer<Kernels>> general() {
    return List.of(
        (k, n) -> k.addProducts(floatColumns, floats, 4, floatsOut, n),
        (k, n) -> k.addProducts(floatColumns, floats, 1, floatsOut, n),
        (k, n) -> k.countBits(ints, starts, n / 32, intsOut),
        (k, n) -> k.addTallies(intsOut, floatsOut, 0, SHORT),
        (k, n) -> k.affine(floats, 1, floats, floats, floatsOut, n),
        (k, n) -> k.foldMax(floats, n, floatsOut, n > SHORT ? 2 * Kernels.BLOCK : Kernels.BLOCK),
        (k, n) -> k.kthHighest(floats, n > SHORT ? 2 * Kernels.BLOCK : Kernels.BLOCK, 3),
        (k, n) -> k.collectAtLeast(floats, n, 0.985f, intsOut),
        (k, n) -> k.nextOutside(ascending, doubles, 0, n - 3, zeros, n > SHORT ? doubles : ones),
        (k, n) -> k.addQuadratic(floats, 1, 1, doublesOut, n));
  }

  private List<ObjIntConsumer<CodeKernels>> codes() {
    return List.of(
        (k, n) -> k.addSquares(ints, starts, 0, intsOut, n),
        (k, n) -> k.addProducts(intColumns, ints, 0, 3, intsOut, n),
        (k, n) -> k.greatestMagnitude(floats, 0, n),
        (k, n) -> k.round(floatsOut, 1, intsOut, n),
        (k, n) -> k.toFloats(ints, 1, 1, floats, floatsOut, n));
  }

  private List<ObjIntConsumer<RowKernels>> rows() {
    return List.of(
        (k, n) -> k.dots(floats, n > SHORT ? 16 : 128, floats, 1, starts, 8, floatsOut),
        (k, n) -> k.adaGrad(floats, 0, n > SHORT ? 16 : 256, 1, 1, 1, floatsOut, 0),
        (k, n) -> k.addOuter(floats, n > SHORT ? 8 : 16, floats, 0, 16, floatsOut));
  }

  private List<ObjIntConsumer<DistanceKernels>> distances() {
    return List.of(
        (k, n) -> k.addSquares(doubleColumns, doubles, 4, doublesOut, n),
        (k, n) -> k.addSquares(doubleColumns, doubles, 1, doublesOut, n),
        (k, n) -> k.makeKeys(doubles, 1, n - 3, ROOM - 1, 0, intsOut),
        (k, n) -> k.gatherKeys(ints, starts, 0, n / 16, 64, 127, intsOut),
        (k, n) -> k.nextLowest(ints, n / 16, intsOut, 1));
  }

  private List<ObjIntConsumer<BitKernels>> bits() {
    return List.of(
        (k, n) -> k.addColumns(longs, starts, n > SHORT ? 8 : 48, longsOut, n > SHORT ? 9 : 6),
        // The scalar kernels decline to mark, so only both steps together can be compared.
        (k, n) -> {
          k.addColumns(longs, starts, 96, longsOut, 7);
          k.markHighest(longsOut, n > SHORT ? 9 : 7, gains, 3, 0, shortsOut, longsOut);
        });
  }
}

package arknn.simd;

import static arknn.simd.DistanceKernels.LANES;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistanceKernelsTest {
  @BeforeAll
  static void warmUp() throws InterruptedException {
    WarmUp.finish();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 17, 101})
  void scalarAndVectorKernelsSortEachLane(int count) {

    Random random = new Random(count);
    int[] codes =
        random.ints(999, DistanceKernels.FLOOR - 9999, DistanceKernels.FLOOR + 99_999).toArray();
    int[] strips = random.ints(count + 2, 0, 700).toArray();
    int[][] keys = new int[2][LANES * count];
    List<DistanceKernels> both = List.of(new ScalarDistanceKernels(), DistanceKernels.active());
    for (int version = 0; version < 2; version++) {
      int[] table = keys[version];
      both.get(version).gatherKeys(codes, strips, 2, count, count, 127, table);
      int[] sorted = new int[LANES * (1 + count + DistanceKernels.STEP)];
      Arrays.fill(sorted, 0, LANES, -1);
      for (int rank = 1; rank <= count; rank += DistanceKernels.STEP) {
        both.get(version).nextLowest(table, count, sorted, rank);
      }
      for (int lane = 0; lane < LANES; lane++) {
        assertArrayEquals(
            lane(table, lane, 0, count).sorted().toArray(), lane(sorted, lane, 1, count).toArray());
      }
    }
    assertArrayEquals(keys[0], keys[1]);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 4, 11})
  void scalarAndVectorSumsHaveTheSameBits(int count) {
    Random random = new Random(count);
    double[][] columns = new double[count][];
    Arrays.setAll(columns, c -> random.doubles(48).toArray());
    double[] queries = random.doubles(count).toArray();
    double[] scalar = random.doubles(48).toArray();
    double[] vector = scalar.clone();
    new ScalarDistanceKernels().addSquares(columns, queries, count, scalar, 32);
    DistanceKernels.active().addSquares(columns, queries, count, vector, 32);
    assertArrayEquals(scalar, vector);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 7, 8, 61})
  void scalarAndVectorKeysAreEqual(int count) {
    double[] distances =
        new Random(count).doubles(70, -30, 30).map(power -> Math.pow(2, power)).toArray();
    distances[4] = 0;
    distances[5] = Double.POSITIVE_INFINITY;
    int[] scalar = new int[64];
    int[] vector = new int[64];
    new ScalarDistanceKernels().makeKeys(distances, 3, count, 127, 63, scalar);
    DistanceKernels.active().makeKeys(distances, 3, count, 127, 63, vector);
    assertArrayEquals(scalar, vector);
  }

  private static IntStream lane(int[] table, int lane, int first, int count) {
    return IntStream.range(first, first + count).map(i -> table[LANES * i + lane]);
  }
}

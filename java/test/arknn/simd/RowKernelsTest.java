package arknn.simd;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowKernelsTest {
  private final Random random = new Random(1);
  private final RowKernels[] both = {new ScalarRowKernels(), RowKernels.active()};

  @BeforeAll
  static void warmUp() throws InterruptedException {
    WarmUp.finish();
    assertEquals("VectorRowKernels", RowKernels.active().getClass().getSimpleName());
  }

  private float[] draw(int length) {
    float[] values = new float[length];
    for (int i = 0; i < length; i++) {
      values[i] = (float) random.nextGaussian();
    }
    return values;
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 48, 400})
  void dotsHaveTheSameBitsAndAreRight(int length) {
    float[] query = draw(length);
    float[] table = draw(2 * length * 9);
    int[] rows = random.ints(7, 0, 9).toArray();
    float[][] out = new float[2][rows.length + Kernels.BLOCK];
    for (int version = 0; version < 2; version++) {
      both[version].dots(query, length, table, 2 * length, rows, rows.length, out[version]);
    }
    for (int i = 0; i < rows.length; i++) {
      double exact = 0;
      for (int j = 0; j < length; j++) {
        exact += (double) query[j] * table[2 * length * rows[i] + j];
      }
      assertEquals(exact, out[0][i], 1e-4);
      assertEquals(out[0][i], out[1][i]);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 48})
  void stepsAndOuterProductsHaveTheSameBits(int length) {
    float[] x = draw(length + 3);
    float[][] tables = new float[2][2 * length + 5];
    float[][] matrices = new float[2][length * length];
    for (int version = 0; version < 2; version++) {
      for (float error : new float[] {0.7f, -0.2f, 1e-3f}) {
        both[version].adaGrad(x, 3, length, error, 0.9f, 0.1f, tables[version], 5);
        both[version].addOuter(Arrays.copyOf(x, 11), 11, x, 3, length, matrices[version]);
      }
    }
    assertArrayEquals(tables[0], tables[1]);
    assertArrayEquals(matrices[0], matrices[1]);
    assertEquals(3 * x[2] * x[3 + 7], matrices[0][2 * length + 7], 1e-5);
  }
}

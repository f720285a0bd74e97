package arknn.search.cosine;

import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Features;
import arknn.simd.Kernels;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodeProductsTest {
  private static final double STEP = 1 / 13_376.0;

  /** Every value is rounded down by nearly half a step, and the codes are as large as can be. */
  @ParameterizedTest
  @ValueSource(ints = {2, 7, 8, 9, 300, 5000})
  void theDotsAreCloseUpperBounds(int width) {
    Random random = new Random(width);
    for (int trial = 0; trial < 40; trial++) {
      boolean gaps = trial % 2 == 0;
      int sign = trial % 4 < 2 ? 1 : -1;
      Features y = worstRow(width, 1, gaps, random);
      Features x = worstRow(width, sign, gaps, random);
      CodeProducts index = new CodeProducts(width, Kernels.BLOCK);
      float[] stored = values(y);
      index.add(y, stored, 3);
      double dot = 0;
      double moved = 0;
      for (int p = 0; p < y.size(); p++) {
        dot += x.get(y.index(p)) * stored[p];
        moved += Math.pow(stored[p] - y.value(p), 2);
      }
      float[] plain = new float[Kernels.BLOCK];
      float[] raised = new float[Kernels.BLOCK];
      index.multiply(x, values(x), 0, plain, Kernels.BLOCK);
      index.multiply(x, values(x), 1e6, raised, Kernels.BLOCK);
      assertTrue(plain[3] >= dot && plain[3] < dot + 2 * width * STEP, plain[3] + " for " + dot);
      assertTrue(raised[3] - plain[3] >= 1e6 * Math.sqrt(moved));
    }
  }

  private static Features worstRow(int width, int sign, boolean gaps, Random random) {
    double[] row = new double[width];
    for (int i = 0; i < width; i++) {
      row[i] = gaps && random.nextInt(5) == 0 ? 0 : (float) (sign * (1 - 0.51 * STEP));
    }
    row[width - 1] = sign;
    return Features.of(row);
  }

  private static float[] values(Features row) {
    float[] values = new float[Kernels.roundUp(row.size())];
    for (int p = 0; p < row.size(); p++) {
      values[p] = (float) row.value(p);
    }
    return values;
  }
}

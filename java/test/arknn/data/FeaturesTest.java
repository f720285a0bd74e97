package arknn.data;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FeaturesTest {
  @Test
  void everyViewGivesBackTheRowAtAnyDensity() {
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      double zeroShare = trial % 7 == 0 ? 0 : Math.pow(random.nextDouble(), 4);
      boolean binary = trial % 5 == 0;
      double[] row = new double[random.nextInt(300)];
      Arrays.setAll(
          row, i -> random.nextDouble() < zeroShare ? 0 : binary ? 1 : random.nextGaussian());
      Features x = Features.of(row);
      assertArrayEquals(row, x.toDense(row.length));
      assertArrayEquals(row, x.dense(random.doubles(row.length).toArray()));
      for (int feature = 0; feature < row.length; feature++) {
        assertEquals(row[feature], x.get(feature));
      }
    }
  }
}

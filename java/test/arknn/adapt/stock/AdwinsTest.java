package arknn.adapt.stock;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.state.Archive;
import java.util.Random;
import moa.classifiers.core.driftdetection.ADWIN;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdwinsTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 37, 1100, 5000})
  void aLoadedDetectorContinuesExactly(int cut) {
    Random random = new Random(cut);
    ADWIN original = new ADWIN(0.01);
    for (int i = 0; i < cut; i++) {
      original.setInput(input(random, i));
    }
    ADWIN loaded = Adwins.persist(Archive.loading(bytes(original)), null);
    for (int i = cut; i < cut + 3000; i++) {
      double value = input(random, i);
      assertEquals(original.setInput(value), loaded.setInput(value));
      assertEquals(original.getEstimation(), loaded.getEstimation());
      assertEquals(original.getVariance(), loaded.getVariance());
    }
    assertTrue(loaded.getNumberDetections() > 0);
    assertArrayEquals(bytes(original), bytes(loaded));
  }

  private static double input(Random random, int time) {
    return random.nextDouble() < (time / 1000 % 2 == 0 ? 0.2 : 0.7) ? 1 : 0;
  }

  private static byte[] bytes(ADWIN adwin) {
    Archive archive = Archive.saving();
    Adwins.persist(archive, adwin);
    return archive.toBytes();
  }
}

package arknn.learn.sparse;

import static org.junit.jupiter.api.Assertions.assertEquals;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.windowed.SparseKnnLearner;
import arknn.search.sliding.SparseWindow;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RenumberedTest {
  private static final int WIDTH = 60_000;

  /** Enough different features pass for their numbers to be dropped and reused several times. */
  @Test
  void findsTheSameNeighboursAsALearnerWithRoomForEveryFeature() {
    Shape shape = new Shape(WIDTH, 3, true);
    OwnLearner wide = new SparseKnnLearner(shape, 3, new SparseWindow(WIDTH, 30));
    OwnLearner renumbered =
        new Renumbered(shape, new SparseKnnLearner(shape, 3, new SparseWindow(0, 30)));
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      Features.Builder x = new Features.Builder();
      random
          .doubles(150)
          .mapToInt(draw -> (int) (WIDTH * Math.pow(draw, 2)) * 7 % WIDTH)
          .distinct()
          .sorted()
          .forEach(feature -> x.add(feature, random.nextInt(50) == 0 ? Double.NaN : 1));
      Row row = new Row(x.build(), Labels.of(3, i % 3));

      assertEquals(wide.explain(row.features()), renumbered.explain(row.features()), "row " + i);
      wide.train(row);
      renumbered.train(row);
    }
  }
}

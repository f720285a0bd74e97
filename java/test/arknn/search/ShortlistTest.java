package arknn.search;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import arknn.simd.Kernels;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShortlistTest {
  @Test
  void listsExactlyTheScoresWithinTheErrorOfTheKthHighest() {
    Random random = new Random(1);
    Shortlist shortlist = new Shortlist();
    for (int trial = 0; trial < 200; trial++) {
      int limit = Kernels.roundUp(1 + random.nextInt(trial % 2 == 0 ? 600 : 12_000));
      float[] scores = new float[limit];
      for (int slot = 0; slot < limit; slot++) {
        scores[slot] = random.nextInt(9) == 0 ? Shortlist.ABSENT : random.nextInt(3000) - 2900;
      }
      int k = 1 + random.nextInt(trial % 5 == 0 ? 200 : 8);
      float[] sorted = scores.clone();
      Arrays.sort(sorted);
      float least = Math.max(-3000, sorted[Math.max(0, limit - k)] - 2);
      shortlist.select(scores, limit, k, 1);
      assertArrayEquals(
          IntStream.range(0, limit).filter(slot -> scores[slot] >= least).toArray(),
          IntStream.range(0, shortlist.size()).map(shortlist::slot).sorted().toArray());
    }
  }
}

package arknn.simd;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Bits;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The vector kernels duel the scalar ones, and must give the same bits. */
class KernelsTest {

  @BeforeAll
  static void warmUp() throws InterruptedException {
    WarmUp.finish();
  }

  @Test
  void theVectorKernelsAreTheDefault() {
    assertEquals("VectorKernels", Kernels.active().getClass().getSimpleName());
    assertEquals("VectorBitKernels", BitKernels.active().getClass().getSimpleName());
    assertEquals("VectorCodeKernels", CodeKernels.active().getClass().getSimpleName());
    assertEquals("VectorDistanceKernels", DistanceKernels.active().getClass().getSimpleName());
  }

  /** Runs a seeded case on each side, for many seeds and so for many lengths. */
  private static <T> void duel(T scalar, T vector, BiFunction<T, Draw, Object> run) {
    for (int seed = 0; seed < 300; seed++) {
      Object[] expected = {run.apply(scalar, new Draw(seed))};
      Object[] actual = {run.apply(vector, new Draw(seed))};
      assertArrayEquals(expected, actual, "seed " + seed);
    }
  }

  private static void duel(BiFunction<Kernels, Draw, Object> run) {
    duel(new ScalarKernels(), Kernels.active(), run);
  }

  @Test
  void bitSlicedCounts() {
    duel(
        new ScalarBitKernels(),
        BitKernels.active(),
        (kernels, draw) -> {
          long[] bits = draw.random.longs(1000).toArray();
          int[] starts = draw.random.ints(draw.length, 0, bits.length - BitKernels.WORDS).toArray();
          int depth = Integer.SIZE - Integer.numberOfLeadingZeros(starts.length);
          long[] planes = draw.random.longs(32L * BitKernels.WORDS).toArray();
          kernels.addColumns(bits, starts, starts.length, planes, depth);
          return Arrays.copyOf(planes, depth * BitKernels.WORDS);
        });
  }

  @Test
  void theHighestProductsAreMarked() {
    long marked = 0;
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      int[] counts = random.ints(BitKernels.COUNTS, 0, 1 + random.nextInt(256)).toArray();
      int[] gains = random.ints(counts.length, 0, 126).toArray();
      long[] planes = new long[32 * BitKernels.WORDS];
      short[] laidOut = new short[counts.length];
      for (int i = 0; i < counts.length; i++) {
        laidOut[BitKernels.gainPosition(i)] = (short) gains[i];
        for (int plane = 0; plane < 8; plane++) {
          Bits.set(planes, plane * counts.length + i, (counts[i] >> plane & 1) == 1);
        }
      }
      int k = 1 + random.nextInt(4);
      int least = random.nextInt(3000);
      long[] found = new long[BitKernels.WORDS];
      short[] scratch = new short[BitKernels.SCRATCH];
      assertTrue(BitKernels.active().markHighest(planes, 8, laidOut, k, least, scratch, found));
      int[] products =
          IntStream.range(0, counts.length).map(i -> counts[i] * gains[i]).sorted().toArray();
      int floor = Math.max(least, products[products.length - k]);
      for (int i = 0; i < counts.length; i++) {
        boolean due = counts[i] > 0 && counts[i] * (gains[i] + 1) >= floor;
        assertTrue(Bits.get(found, i) ? counts[i] > 0 : !due, "seed " + seed);
      }
      marked += Bits.count(found);
    }
    assertTrue(marked < 300 * 10, marked + " marks are too many to be of use");
  }

  @Test
  void codes() {
    duel(
        new ScalarCodeKernels(),
        CodeKernels.active(),
        (kernels, draw) -> {
          int[][] columns = new int[2 * CodeKernels.GROUP][];
          Arrays.setAll(columns, c -> draw.ints());
          int[] sums = draw.ints();
          kernels.addSquares(draw.ints(), draw.ints(), 3, sums, draw.length);
          kernels.addProducts(
              columns, draw.ints(), CodeKernels.GROUP, draw.random.nextInt(9), sums, draw.length);
          float[] out = draw.floats();
          kernels.toFloats(sums, 0.3f, 7, draw.floats(), out, draw.length);
          float[] values = draw.floats();
          float greatest = kernels.greatestMagnitude(values, 1e-9f, draw.length);
          int[] codes = draw.ints();
          kernels.round(values, greatest / 9999, codes, draw.length);
          return new Object[] {sums, out, greatest, values, codes};
        });
  }

  @Test
  void addProducts() {
    duel(
        (kernels, draw) -> {
          float[][] columns = new float[draw.random.nextInt(12)][];
          Arrays.setAll(columns, c -> draw.floats());
          float[] sums = draw.floats();
          kernels.addProducts(columns, draw.floats(), columns.length, sums, draw.length);
          return sums;
        });
  }

  @Test
  void addQuadratic() {
    duel(
        (kernels, draw) -> {
          double[] out = draw.doubles();
          kernels.addQuadratic(draw.floats(), 0.3, -1.7, out, draw.length);
          return out;
        });
  }

  @Test
  void countBits() {
    duel(
        (kernels, draw) -> {
          int[] bits = draw.random.ints(1000).toArray();
          Arrays.fill(bits, 0, Kernels.BLOCK, -1);
          // Few distinct starts drive some tallies to the top of their byte.
          int bound = draw.random.nextBoolean() ? 1 : bits.length - Kernels.BLOCK;
          int[] starts = draw.random.ints(Kernels.MOST_COUNTED, 0, bound).toArray();
          int[] tallies = new int[8 * Kernels.BLOCK];
          kernels.countBits(bits, starts, starts.length >> draw.random.nextInt(9), tallies);
          float[] sums = draw.floats();
          kernels.addTallies(tallies, sums, 3, Math.min(512, draw.length));
          return sums;
        });
  }

  @Test
  void selection() {
    duel(
        (kernels, draw) -> {
          float[] biases = draw.floats();
          biases[draw.random.nextInt(draw.length)] = Float.NEGATIVE_INFINITY;
          float[] scores = new float[biases.length];
          kernels.affine(draw.floats(), 0.1f, draw.floats(), biases, scores, draw.length);
          float[] maxima = new float[Kernels.BLOCK * (1 + draw.random.nextInt(3))];
          kernels.foldMax(scores, draw.length, maxima, maxima.length);
          float kth = kernels.kthHighest(maxima, maxima.length, 1 + draw.random.nextInt(60));
          int[] slots = new int[scores.length];
          int count = kernels.collectAtLeast(scores, draw.length, Math.max(kth, -1e30f), slots);
          return new Object[] {
            scores, maxima, kth, Arrays.stream(slots, 0, count).sorted().toArray()
          };
        });
  }

  @Test
  void valuesOutsideTheirBounds() {
    duel(
        (kernels, draw) -> {
          int[] features =
              IntStream.range(0, draw.length).filter(i -> draw.random.nextInt(30) > 0).toArray();
          double[] values = draw.random.doubles(features.length).toArray();
          double[] lows = draw.random.doubles(draw.length, 0, 0.02).toArray();
          double[] highs = draw.random.doubles(draw.length, 0.98, 1).toArray();
          return IntStream.rangeClosed(0, features.length)
              .map(
                  from -> kernels.nextOutside(features, values, from, features.length, lows, highs))
              .toArray();
        });
  }

  /** Arrays that are longer than the kernel's length, with ties and mixed magnitudes. */
  private static final class Draw {
    final Random random;
    final int length;

    Draw(int seed) {
      random = new Random(seed);
      length = Kernels.BLOCK * (1 + seed % 37);
    }

    int[] ints() {
      return random.ints(length + Kernels.BLOCK).toArray();
    }

    double[] doubles() {
      double[] values = new double[length + Kernels.BLOCK];
      Arrays.setAll(
          values,
          i ->
              random.nextBoolean()
                  ? 1 + random.nextInt(3)
                  : Math.scalb(random.nextGaussian(), random.nextInt(40) - 20));
      return values;
    }

    float[] floats() {
      double[] wide = doubles();
      float[] values = new float[wide.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = (float) wide[i];
      }
      return values;
    }
  }
}

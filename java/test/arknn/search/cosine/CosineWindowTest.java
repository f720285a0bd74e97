package arknn.search.cosine;

import static org.junit.jupiter.api.Assertions.assertEquals;

import arknn.data.Features;
import arknn.search.Nearest;
import arknn.simd.WarmUp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The filter must never lose a neighbour: each kind of data here strains one of its bounds. */
class CosineWindowTest {
  interface Source {
    double value(Random random, int row, int feature);
  }

  enum Kind {
    DENSE(9, (r, row, i) -> r.nextGaussian()),
    BINARY(40, (r, row, i) -> r.nextInt(2 + i) == 0 ? 1 : 0),
    LONG_BINARY(600, (r, row, i) -> r.nextInt(10) == 0 ? 0 : 1),
    BINARY_OF_ANY_LENGTH(100, (r, row, i) -> r.nextInt(100) < row * 37 % 90 ? 1 : 0),
    BINARY_THEN_REAL(
        20, (r, row, i) -> r.nextInt(4) > 0 ? 0 : row > 300 && i == 3 ? r.nextDouble() : 1),
    SPARSE(200, (r, row, i) -> r.nextInt(3 + i) == 0 ? r.nextDouble() : 0),
    SPARSE_SIGNED(200, (r, row, i) -> r.nextInt(3 + i) == 0 ? r.nextGaussian() : 0),
    FEATURES_COME_AND_GO(30, (r, row, i) -> (row / 40 + i) % 5 == 0 ? r.nextDouble() : 0),
    SIGNS_ONLY(3, (r, row, i) -> r.nextBoolean() ? 1 : -1),
    NEAR_THE_LOW_CORNER(3, (r, row, i) -> row == 0 ? 5 : -1 + Math.pow(r.nextDouble(), 20)),
    NEAR_TIES(6, (r, row, i) -> 1000 + i + 1e-5 * r.nextDouble()),
    ANY_MAGNITUDE(8, (r, row, i) -> r.nextGaussian() * Math.pow(10, 80 * i - 315)),
    GROWING(5, (r, row, i) -> r.nextGaussian() * Math.pow(1.05, row * (i % 3))),
    OUTLIERS(6, (r, row, i) -> r.nextGaussian() * (r.nextInt(200) == 0 ? Math.exp(row / 9.0) : 1)),
    OVERFLOWING(4, (r, row, i) -> (2 * r.nextDouble() - 1) * (i == 0 && row > 90 ? 1.7e308 : 1)),
    ALWAYS_MOVING(40, (r, row, i) -> (i % 2 == 0 ? 1 : -1) * (2000 + row + 0.9 * r.nextDouble())),
    SPARSE_THEN_DENSE(
        30, (r, row, i) -> row / 100 % 2 == 0 && r.nextInt(9) > 0 ? 0 : r.nextDouble()),
    ROWS_OF_ANY_LENGTH(5, (r, row, i) -> r.nextDouble() * Math.pow(10, -(row * 7 % 12))),
    AT_THE_ENDS(8, (r, row, i) -> row % 3 == 0 ? 2 : row % 3 == 1 ? -2 : 2 * r.nextDouble()),
    A_FEW_CODES_APART(6, (r, row, i) -> 1 + i + 3e-3 * r.nextDouble() - (row % 50 == i ? 1 : 0));

    final int width;
    final Source source;

    Kind(int width, Source source) {
      this.width = width;
      this.source = source;
    }
  }

  @BeforeAll
  static void useTheVectorKernels() throws InterruptedException {
    WarmUp.finish();
  }

  record Stored(int slot, double[] x) {}

  @ParameterizedTest
  @EnumSource
  void findsWhatAFullScanFinds(Kind kind) {
    compare(kind, kind.width, 1, 7, 500);
    compare(kind, kind.width, 3, 70, 700);
    compare(kind, kind.width, 20, 560, kind.width > 100 ? 150 : 650);
  }

  @ParameterizedTest
  @EnumSource(names = {"BINARY", "BINARY_OF_ANY_LENGTH"})
  void fewNeighboursAreFoundAcrossPages(Kind kind) {
    compare(kind, kind.width, 3, 1100, 1300);
  }

  /** Dense rows of this width are indexed as codes. */
  @ParameterizedTest
  @EnumSource
  void codesFindWhatAFullScanFinds(Kind kind) {
    compare(kind, 25, 1, 7, 500);
    compare(kind, 41, 3, 70, 700);
  }

  @Test
  void wideSparseSignedRowsDifferOnlyInRounding() {
    int width = 4000;
    Random random = new Random(5);
    CosineWindow window = new CosineWindow(width, 300);
    PlainCosine plain = new PlainCosine(width);
    Nearest nearest = new Nearest(3);
    List<double[]> stored = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      double[] x = new double[width];
      random.ints(40, 0, width).forEach(i -> x[i] = random.nextGaussian() - 1);
      window.search(Features.of(x), nearest);
      double[] distances = stored.stream().mapToDouble(y -> plain.distance(x, y)).toArray();
      double[] sorted = Arrays.stream(distances).sorted().toArray();
      assertEquals(Math.min(3, row), nearest.size());
      for (int rank = 0; rank < nearest.size(); rank++) {
        assertEquals(sorted[rank], nearest.distance(rank), 1e-12);
        assertEquals(sorted[rank], distances[nearest.id(rank)], 1e-12);
      }
      plain.widen(x);
      window.add(Features.of(x));
      stored.add(x);
    }
  }

  private static void compare(Kind kind, int width, int k, int most, int rows) {
    Random random = new Random(k);
    CosineWindow window = new CosineWindow(width, most + 1);
    PlainCosine plain = new PlainCosine(width);
    Nearest nearest = new Nearest(k);
    List<Stored> stored = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      double[] x = new double[width];
      for (int i = 0; i < x.length && row % 29 != 28; i++) {
        x[i] = kind.source.value(random, row, i % kind.width);
      }
      double[] query = row % 10 == 0 ? Arrays.stream(x).map(v -> 0.7 * v).toArray() : x;
      window.search(Features.of(query), nearest);
      double[] distances = stored.stream().mapToDouble(s -> plain.distance(query, s.x)).toArray();
      List<String> expected =
          IntStream.range(0, distances.length)
              .boxed()
              .sorted(Comparator.comparingDouble(i -> distances[i]))
              .limit(k)
              .map(i -> stored.get(i).slot + " at " + distances[i])
              .toList();
      List<String> found =
          IntStream.range(0, nearest.size())
              .mapToObj(rank -> nearest.id(rank) + " at " + nearest.distance(rank))
              .toList();
      assertEquals(expected, found, "row " + row);

      plain.widen(x);
      stored.add(new Stored(window.add(Features.of(x)), x));
      if (stored.size() > most || random.nextInt(20) == 0) {
        window.remove(stored.remove(random.nextInt(stored.size())).slot);
      }
    }
  }
}

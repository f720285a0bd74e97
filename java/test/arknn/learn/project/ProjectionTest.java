package arknn.learn.project;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Features;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectionTest {
  private static double[] image(Projection projection, Features x) {
    double[] z = new double[projection.dimensions()];
    projection.project(x, z);
    return z;
  }

  @Test
  void hashBitsAreFixed() {
    assertEquals(0xBFEF8030DDC2D772L, new FeatureHash(1).bits(0, 0));
    assertEquals(0xBC94DE6551462897L, new FeatureHash(1).bits(999, 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8, 13, 70})
  void randomProjectionsFollowTheirFormulas(int dimensions) {
    double[] x = {0.3, 0, -2, 1, 0, 0, 7.5};
    double[] gaussian = new double[dimensions];
    double[] sign = new double[dimensions];
    double[] hashed = new double[dimensions];
    Random random = new Random(3);
    FeatureHash hash = new FeatureHash(3);
    for (int i = 0; i < x.length; i++) {
      for (int j = 0; j < dimensions; j++) {
        gaussian[j] += random.nextGaussian() * x[i];
        sign[j] += (hash.bits(i, j / 64) & 1L << j % 64) == 0 ? x[i] : -x[i];
      }
      long bits = hash.bits(i, 0);
      hashed[(int) ((bits >>> 1) % dimensions)] += bits % 2 == 0 ? x[i] : -x[i];
    }
    Features row = Features.of(x);
    assertArrayEquals(gaussian, image(new GaussianProjection(x.length, dimensions, 3), row));
    assertArrayEquals(sign, image(new SignProjection(dimensions, 3), row));
    assertArrayEquals(hashed, image(new HashingProjection(dimensions, 3), row));
  }

  @Test
  void rowsAreRefusedByTheirSumOfSquares() {
    assertTrue(Projection.accepts(Features.of(1, -9e99)));
    assertFalse(Projection.accepts(Features.of(9e99, -9e99)));
  }

  /** Rows in a space of three dimensions, all of the same spread, so the axes keep turning. */
  private static List<Features> flatRows(int width, int count) {
    Random random = new Random(2);
    List<Features> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      double[] causes = {random.nextGaussian(), random.nextGaussian(), random.nextGaussian()};
      double[] x = new double[width];
      for (int j = 0; j < width; j++) {
        x[j] = causes[j % 3] + j;
      }
      rows.add(Features.of(x));
    }
    return rows;
  }

  private static double[] gap(Projection projection, Features x, Features y) {
    double[] gap = image(projection, x);
    Matrices.addMultiple(-1, image(projection, y), gap);
    return gap;
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 60})
  void steadyImagesKeepTheirPlacesAndDistances(int width) {
    Projection pca = new SteadyProjection(new IncrementalPca(width, 5, 10, 30));
    List<Features> rows = flatRows(width, 3000);
    rows.subList(0, 20).forEach(pca::learn);
    double[] early = gap(pca, rows.get(0), rows.get(1));
    rows.subList(20, rows.size()).forEach(pca::learn);
    assertArrayEquals(early, gap(pca, rows.get(0), rows.get(1)), 1e-9);

    double[] raw = rows.get(0).toDense(width);
    Matrices.addMultiple(-1, rows.get(1).toDense(width), raw);
    assertEquals(Matrices.dot(raw, raw), Matrices.dot(early, early), 1e-8);
  }

  @Test
  void aSteadyProjectionNeedsNoMatrixOfDimensionsSquared() {
    Projection pca = new SteadyProjection(new IncrementalPca(1, 100_000, 10, 30));
    pca.learn(Features.of(1));
    pca.learn(Features.of(4));
    double[] gap = gap(pca, Features.of(1), Features.of(4));
    assertEquals(9, Matrices.dot(gap, gap), 1e-9);
  }

  @Test
  void aLoadedSteadyProjectionContinuesExactly() {
    List<Features> rows = flatRows(30, 100);
    Projection original = new SteadyProjection(new IncrementalPca(30, 2, 10, 30));
    Projection loaded = new SteadyProjection(new IncrementalPca(30, 2, 10, 30));
    rows.subList(0, 53).forEach(original::learn);
    Archive archive = Archive.saving();
    original.persist(archive);
    loaded.persist(Archive.loading(archive.toBytes()));
    for (Features x : rows.subList(53, 100)) {
      assertArrayEquals(image(original, x), image(loaded, x));
      original.learn(x);
      loaded.learn(x);
    }
  }
}

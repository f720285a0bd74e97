package arknn.learn.plus;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Shape;
import arknn.search.Nearest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each part of ARkNNPlus against the plain formula that it stands for. */
class PartsTest {
  private static final int WIDTH = 40;

  private final Random random = new Random(5);

  @Test
  void curvesAreCloseToTheExactOnes() {
    for (float x = -Curves.SUREST; x <= Curves.SUREST; x += 0.01f) {
      assertEquals(1, Curves.exp(3 * x) / Math.exp(3 * x), 1e-4);
      assertEquals(3 * x, Curves.log((float) Math.exp(3 * x)), 1e-5);
      assertEquals(1 / (1 + Math.exp(-x)), Curves.sigmoid(x), 1e-5);
      assertTrue(Curves.sigmoid(x) > 0 && Curves.sigmoid(x) < 1);
      assertEquals(Math.max(-4, Math.min(4, x)), Curves.clip(x, 4), 1e-5);
    }
  }

  /** The first five columns are common, and the others rare; even ones take either sign. */
  private double[] row() {
    return IntStream.range(0, WIDTH)
        .mapToDouble(c -> c < 5 || random.nextInt(8) == 0 ? draw(c) : 0)
        .toArray();
  }

  private double draw(int column) {
    return column % 2 == 0 ? random.nextGaussian() : 0.5 + 9 * random.nextDouble();
  }

  private static double[] encoded(Encoder encoder, Features x) {
    Point point = new Point();
    encoder.encode(x, point);
    double[] dense = new double[encoder.width()];
    for (int p = 0; p < point.size; p++) {
      dense[point.columns[p]] = point.values[p];
    }
    return dense;
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  private static double[] unit(double[] x) {
    double length = Math.sqrt(dot(x, x));
    return Arrays.stream(x).map(value -> value / length).toArray();
  }

  private static double root(double value, int column) {
    return column % 2 == 0 ? value : Math.sqrt(value);
  }

  @Test
  void commonColumnsBecomeZScoresAndRareOnesCountByRarity() {
    List<double[]> rows = IntStream.range(0, 200).mapToObj(i -> row()).toList();
    Encoder encoder = new Encoder(new Shape(WIDTH, 1));
    encoder.measure(rows.stream().map(Features::of).toList());
    for (int trial = 0; trial < 50; trial++) {
      double[] x = row();
      x[1] = trial % 2 == 0 ? Double.NaN : 0;
      double[] expected = new double[WIDTH + 1];
      expected[WIDTH] = 2;
      for (int c = 0; c < WIDTH; c++) {
        int column = c;
        double[] roots = rows.stream().mapToDouble(one -> root(one[column], column)).toArray();
        long count = Arrays.stream(roots).filter(value -> value != 0).count();
        double mean = Arrays.stream(roots).sum() / 200;
        double z = (root(x[c], c) - mean) / Math.sqrt(dot(roots, roots) / 200 - mean * mean);
        double size = root(x[c], c) / Math.sqrt(dot(roots, roots) / count);
        double rarity = Math.pow(Math.log(202.0 / (count + 1)), 1.3);
        expected[c] =
            Double.isNaN(x[c])
                ? 0
                : c < 5
                    ? Math.max(-2.5, Math.min(2.5, z))
                    : Math.max(-3, Math.min(3, size)) * rarity;
      }
      assertArrayEquals(unit(expected), encoded(encoder, Features.of(x)), 1e-4);
    }
  }

  @Test
  void aChangeInAConstantColumnIsSeenAtOnce() {
    Encoder encoder = new Encoder(new Shape(2, 1));
    encoder.measure(IntStream.range(0, 10).mapToObj(i -> Features.of(7, 1)).toList());
    assertArrayEquals(unit(new double[] {0, -2.5, 2}), encoded(encoder, Features.of(7, 0)), 1e-4);
  }

  @Test
  void eachLaterCategoryGetsAColumn() {
    Shape shape = new Shape(1, 1);
    shape.addFeature(Shape.Kind.CATEGORY);
    shape.addFeature(Shape.Kind.NUMBER);
    Categories categories = new Categories(shape);
    assertEquals(Features.of(5, 1, 2), categories.code(Features.of(5, 1, 2)));
    long columns =
        IntStream.range(2, 50)
            .map(v -> categories.code(Features.of(5, v, 2)).index(2))
            .distinct()
            .count();
    assertEquals(48, columns);
    assertArrayEquals(new int[] {1}, categories.code(Features.of(5, Double.NaN, 2)).missing());
  }

  @Test
  void theSearchFindsTheHighestAgedCosines() {
    int limit = 70;
    Encoder encoder = new Encoder(new Shape(WIDTH, 1));
    SimilarityWindow window = new SimilarityWindow(encoder, limit);
    float[] relevance = new float[encoder.width()];
    Arrays.fill(relevance, 1);
    List<Features> seen = new ArrayList<>();
    Nearest nearest = new Nearest(5);
    Point point = new Point();
    for (int i = 0; i < 300; i++) {
      Features x = Features.of(row());
      encoder.encode(x, point);
      window.search(point, nearest);
      double[] query = weighted(encoded(encoder, x), relevance);
      double[] byAge = new double[Math.min(i, limit)];
      for (int age = 0; age < byAge.length; age++) {
        int arrival = i - 1 - age;
        double youth = i > 200 && arrival <= 190 ? 0.5 : 1;
        byAge[age] = youth * dot(query, weighted(encoded(encoder, seen.get(arrival)), relevance));
      }
      double[] best = Arrays.stream(byAge).map(cosine -> 1 - cosine).sorted().toArray();
      assertTrue(i < 40 || nearest.size() == 5);
      for (int rank = 0; rank < nearest.size(); rank++) {
        assertEquals(best[rank], nearest.distance(rank), 1e-3);
        assertEquals(best[rank], 1 - byAge[(int) window.exemplar(nearest.id(rank)).age()], 1e-3);
      }
      window.add(x, new Labelset(Labels.of(1)), 1);
      seen.add(x);
      if (i == 200) {
        window.age(10);
      } else if (i % 90 == 30) {
        relevance[random.nextInt(5)] = 3;
        window.rescale(relevance.clone());
      }
    }
  }

  private static double[] weighted(double[] x, float[] relevance) {
    return unit(IntStream.range(0, x.length).mapToDouble(c -> x[c] * relevance[c]).toArray());
  }

  @Test
  void theStackerFindsTheWeightsOfOverlappingSignals() {
    float[] truth = {-1, 2, -1.5f};
    Stacker stacker = new Stacker(new float[3], 1);
    for (int row = 0; row < 200; row++) {
      for (int n = 0; n < 100; n++) {
        float first = (float) random.nextGaussian();
        float[] x = {1, first, first + 0.3f * (float) random.nextGaussian()};
        float y = random.nextFloat() < Curves.sigmoid(Stacker.dot(truth, x, 3)) ? 1 : 0;
        float p = Curves.sigmoid(Stacker.dot(stacker.weights(), x, 3));
        System.arraycopy(x, 0, stacker.observe(y - p, p * (1 - p)), 0, 3);
      }
      stacker.endRow();
    }
    assertArrayEquals(truth, stacker.weights(), 0.15f);
  }

  @Test
  void theAlarmIgnoresNoiseAndDatesAFall() {
    DriftAlarm alarm = new DriftAlarm();
    for (int row = 0; row < 20_000; row++) {
      assertEquals(0, alarm.watch(0.6f + 0.4f * random.nextFloat()));
    }
    int rows = 0;
    int since = 0;
    for (; since == 0 && rows < 20; rows++) {
      since = alarm.watch(0.2f + 0.4f * random.nextFloat());
    }
    assertEquals(rows, since, 2);
  }

  @ParameterizedTest
  @EnumSource(value = Goal.class, mode = EnumSource.Mode.EXCLUDE, names = "HAMMING_SCORE")
  void theChoiceHasTheBestExpectedScore(Goal goal) {
    int labelCount = 70;
    LabelModel labels =
        new LabelModel(labelCount, new LinearExpert(1, labelCount), EnumSet.allOf(Part.class));
    Candidates candidates = new Candidates(labelCount, labels);
    Chooser chooser = new Chooser(goal, candidates);
    for (int trial = 0; trial < 300; trial++) {
      for (int label = 0; label < labelCount; label++) {
        labels.logits[label] = label % 9 == 1 ? 2 * (float) random.nextGaussian() : -6;
        labels.probabilities[label] = Curves.sigmoid(labels.logits[label]);
      }
      candidates.start(6);
      for (int i = 0; i < 6; i++) {
        int[] members = random.ints(random.nextInt(5), 0, 8).map(n -> 9 * n + 1).toArray();
        candidates.offer(new Labelset(Labels.of(labelCount, members)));
      }
      float[] chances = new float[candidates.count];
      List<Set<Integer>> sets = new ArrayList<>(List.of(Set.of(-1)));
      int likeliest = 1;
      for (int c = 1; c < candidates.count; c++) {
        chances[c] = 0.01f + (float) Math.pow(random.nextFloat(), 6);
        likeliest = chances[c] > chances[likeliest] ? c : likeliest;
        Set<Integer> set =
            Arrays.stream(candidates.members(c), 0, candidates.sizes[c])
                .boxed()
                .collect(Collectors.toSet());
        assertEquals(-1, sets.indexOf(set));
        sets.add(set);
        double logChance =
            IntStream.range(0, labelCount)
                .mapToDouble(
                    j ->
                        Math.log(
                            set.contains(j)
                                ? labels.probabilities[j]
                                : 1 - labels.probabilities[j]))
                .sum();
        assertEquals(logChance, candidates.logChances[c], 0.02);
      }
      double best = expectedScore(goal, sets.get(likeliest), sets, chances);
      for (Set<Integer> leading : sets.subList(1, candidates.leadingEnd)) {
        best = Math.max(best, expectedScore(goal, leading, sets, chances));
      }
      assertEquals(
          best, expectedScore(goal, sets.get(chooser.choose(chances)), sets, chances), 1e-5);
    }
  }

  private static double expectedScore(
      Goal goal, Set<Integer> choice, List<Set<Integer>> truths, float[] chances) {
    double score = 0;
    for (int c = 1; c < truths.size(); c++) {
      double both = truths.get(c).stream().filter(choice::contains).count();
      double sizes = choice.size() + truths.get(c).size();
      double subset = choice.equals(truths.get(c)) ? 1 : 0;
      double accuracy = sizes == 0 ? 1 : both / (sizes - both);
      double fMeasure = sizes == 0 ? 1 : 2 * both / sizes;
      score +=
          chances[c] * (goal.subset * subset + goal.accuracy * accuracy + goal.fMeasure * fMeasure);
    }
    return score;
  }
}

package arknn.learn.plus;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Labels;
import arknn.search.linked.Point;
import java.util.ArrayList;
import java.util.Arrays;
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

  @Test
  void scoresAreZScoresWhateverTheOffsetAndTheSentinels() {
    double[] values = random.doubles(200).toArray();
    double mean = Arrays.stream(values).average().orElseThrow();
    double deviation =
        Math.sqrt(Arrays.stream(values).map(v -> (v - mean) * (v - mean)).sum() / 200);
    double[] dirty =
        IntStream.range(0, 230).mapToDouble(i -> i < 200 ? 1.7e9 + values[i] : -9999).toArray();
    Spread spread = Spread.of(dirty, dirty.length);
    for (double value : values) {
      assertEquals((value - mean) / deviation, spread.score(1.7e9 + value), 1e-4);
    }
    assertEquals(-Spread.KNEE - 1, spread.score(-9999), 1e-4);
  }

  @Test
  void cuesGiveTheShareOfTheMostTellingWordAndForgetIt() {
    Cues cues = new Cues();
    cues.widen(2, 30);
    Numbering numbers = new Numbering();
    IntStream.range(0, 30).forEach(numbers::add);
    Point x = new Point();
    x.columns = new int[] {0, 1};
    for (int row = 0; row < 98; row++) {
      x.size = row % 7 == 0 ? 2 : 1;
      cues.learn(x, new Labelset(Labels.of(30, x.size == 2 ? 5 : 6 + row % 24), numbers));
    }
    x.size = 2;
    cues.read(x);
    assertEquals(Math.sqrt(14 / 16.0), cues.strength(5), 1e-6);
    cues.unlearn(x, new Labelset(Labels.of(30, 5), numbers));
    cues.read(x);
    assertEquals(Math.sqrt(13 / 15.0), cues.strength(5), 1e-6);
  }

  @Test
  void theStackerFindsTheWeightsOfOverlappingSignals() {
    float[] truth = {-1, 2, -1.5f};
    Stacker stacker = new Stacker(new float[3], 1, 0);
    for (int row = 0; row < 200; row++) {
      for (int n = 0; n < 100; n++) {
        float first = (float) random.nextGaussian();
        float[] x =
            Arrays.copyOf(new float[] {1, first, first + 0.3f * (float) random.nextGaussian()}, 16);
        float y = random.nextFloat() < Curves.sigmoid(dot(truth, x)) ? 1 : 0;
        float p = Curves.sigmoid(dot(stacker.weights(), x));
        stacker.observe(x, 0, y - p, p * (1 - p));
      }
      stacker.endRow(null, 0);
    }
    assertArrayEquals(truth, Arrays.copyOf(stacker.weights(), 3), 0.15f);
  }

  private static float dot(float[] a, float[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  @Test
  void theAlarmIgnoresNoiseAndDatesAFall() {
    DriftAlarm alarm = new DriftAlarm();
    for (int row = 0; row < 20_000; row++) {
      assertEquals(0, alarm.watch(0.6f + 0.4f * random.nextFloat()));
    }
    int rows = 0;
    int since = 0;
    for (; since == 0 && rows < 40; rows++) {
      since = alarm.watch(0.2f + 0.4f * random.nextFloat());
    }
    assertEquals(rows, since, 6);
  }

  @ParameterizedTest
  @EnumSource(
      value = Goal.class,
      mode = EnumSource.Mode.EXCLUDE,
      names = {"HAMMING_SCORE", "MACRO_F_MEASURE"})
  void theChoiceHasTheBestExpectedScore(Goal goal) {
    int labelCount = 70;
    Numbering numbers = new Numbering();
    Question question = new Question();
    question.widen(labelCount);
    IntStream.range(0, labelCount).map(numbers::add).forEach(question::ask);
    Verdict labels = new Verdict();
    labels.open(labelCount);
    Candidates candidates = new Candidates(question, labels);
    Chooser chooser = new Chooser(goal, candidates);
    for (int trial = 0; trial < 300; trial++) {
      for (int label = 0; label < labelCount; label++) {
        labels.logits[label] = label % 9 == 1 ? 2 * (float) random.nextGaussian() : -6;
        labels.probabilities[label] = Curves.sigmoid(labels.logits[label]);
      }
      candidates.start(6);
      for (int i = 0; i < 6; i++) {
        int[] members = random.ints(random.nextInt(5), 0, 8).map(n -> 9 * n + 1).toArray();
        candidates.offer(new Labelset(Labels.of(labelCount, members), numbers));
      }
      float[] chances = new float[candidates.count];
      List<Set<Integer>> sets = new ArrayList<>(List.of(Set.of(-1)));
      int likeliest = 1;
      for (int c = 1; c < candidates.count; c++) {
        chances[c] = 0.01f + (float) Math.pow(random.nextFloat(), 6);
        likeliest = chances[c] > chances[likeliest] ? c : likeliest;
        labels.open(labelCount);
        candidates.predict(c);
        Set<Integer> set =
            IntStream.range(0, labelCount)
                .filter(j -> labels.predicted[j])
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

package arknn.learn.control;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.learn.OwnLearner;
import arknn.state.HeapSize;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ControlTest {
  private static final int LABELS = 40;

  private static long answerAfter(OwnLearner learner, long present, long missing) {
    Labels labels = new Labels(LABELS, new long[] {present}, new long[] {missing});
    learner.train(new Row(Features.of(), labels));
    Forecast forecast = new Forecast(LABELS);
    learner.predict(Features.of(), forecast);
    return forecast.predicted()[0];
  }

  @Test
  void previousKeepsTheLastKnownValueOfEachLabel() {
    OwnLearner learner = new PreviousLabelset(LABELS);
    assertEquals(0b0011, answerAfter(learner, 0b0011, 0));
    assertEquals(0b1001, answerAfter(learner, 0b1000, 0b0101));
    assertEquals(0, answerAfter(learner, 0, 0));
  }

  @Test
  void majorityIsTheFirstLabelsetToReachTheHighestCount() {
    OwnLearner learner = new CommonestLabelset(LABELS, 8);
    Random random = new Random(1);
    int[] counts = new int[8];
    int leader = 0;
    for (int t = 0; t < 2000; t++) {
      int labelset = random.nextInt(8);
      counts[labelset]++;
      leader = counts[labelset] > counts[leader] ? labelset : leader;
      assertEquals(leader, answerAfter(learner, labelset, 0));
    }
  }

  @Test
  void majorityFindsACommonLabelsetAmongEndlessRareOnesInBoundedMemory() {
    OwnLearner learner = new CommonestLabelset(LABELS, 20);
    long answer = 0;
    for (int t = 0; t < 10_000; t++) {
      answer = answerAfter(learner, t > 1000 && t % 10 == 0 ? 5 : 100 + t, 0);
      assertTrue(HeapSize.of(learner) < 3000);
    }
    assertEquals(5, answer);
  }
}

package arknn.eval;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.learn.Alarming;
import arknn.learn.Learner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PrequentialTest {
  private static final int ROWS = 1000;

  /** Notes each row's lag and delay, and raises an alarm on every 300th row. */
  private static final class Witness implements Learner, Alarming {
    final Map<Integer, Integer> lags = new HashMap<>();
    final List<Integer> delays = new ArrayList<>();
    int alarms;

    @Override
    public void predict(Features x, int lag, Forecast out) {
      lags.put((int) x.get(0), lag);
    }

    @Override
    public void train(Row row, int lag) {
      int number = (int) row.features().get(0);
      assertEquals(lags.get(number), lag);
      delays.add(lags.size() - 1 - number);
      alarms += delays.size() % 300 == 0 ? 1 : 0;
    }

    @Override
    public void predict(Features x, Forecast out) {
      throw new AssertionError("no lag");
    }

    @Override
    public void train(Row row) {
      throw new AssertionError("no lag");
    }

    @Override
    public long alarms() {
      return alarms;
    }

    @Override
    public double runningAccuracy() {
      return Double.NaN;
    }
  }

  private final Witness witness = new Witness();

  private Prequential run(Delay delay, double labelledFraction) {
    RowStream numbered =
        new RowStream() {
          private int number;

          @Override
          public Schema schema() {
            return new Schema("", List.of(Schema.Column.numeric("x")), List.of("y"), null);
          }

          @Override
          public Row next() {
            return new Row(Features.of(number++), Labels.of(1, 0));
          }
        };
    Protocol protocol = new Protocol(ROWS, 0, 0, 100, 0.9, delay, labelledFraction, 1);
    Prequential run = new Prequential(witness, true, numbered, protocol, null);
    run.advance(Long.MAX_VALUE);
    run.finish();
    return run;
  }

  @Test
  void aFixedDelayIsTheLagLessOne() {
    Prequential run = run(new Delay.Rows(7, 7), 1);
    witness.lags.forEach((number, lag) -> assertEquals(Math.min(number, 7) + 1, lag));
    assertEquals(ROWS, run.rowsTrainedOn());
    assertArrayEquals(new long[] {307, 607, 907}, run.alarms());
  }

  @Test
  void rowsWithoutLabelsDoNotCountInTheLag() {
    run(new Delay.Rows(0, 0), 0.2);
    assertEquals(200, witness.delays.size(), 40);
    assertEquals(Set.of(1), Set.copyOf(witness.lags.values()));
  }

  @Test
  void randomDelaysFillTheirRange() {
    run(new Delay.Rows(5, 15), 1);
    IntSummaryStatistics delays =
        witness.delays.subList(0, ROWS - 20).stream().mapToInt(d -> d).summaryStatistics();
    assertEquals(5, delays.getMin());
    assertEquals(15, delays.getMax());
    assertEquals(10, delays.getAverage(), 0.5);
    assertEquals(11, witness.lags.values().stream().mapToInt(lag -> lag).average().orElse(0), 0.5);
  }
}

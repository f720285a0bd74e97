package arknn.eval;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class StopwatchTest {
  private static final long WINDOWS_TICK = 15_625_000;
  private static final long READING = 100;

  private long wall;
  private long cpu;

  private Stopwatch withTick(long tick) {
    return new Stopwatch(
        () -> cpu / tick * tick,
        () -> {
          work(READING);
          return wall;
        });
  }

  private void work(long nanos) {
    wall += nanos;
    cpu += nanos;
  }

  @Test
  void spellsShorterThanATickAreTimedRightly() {
    Stopwatch stopwatch = withTick(WINDOWS_TICK);
    for (int spell = 0; spell < 100; spell++) {
      stopwatch.start();
      work(300_000);
      assertEquals(300_000, (double) stopwatch.elapsed(), 2 * READING);
      work(1_000_000);
    }
  }

  @Test
  void aLongWaitCostsAtMostATick() {
    Stopwatch stopwatch = withTick(WINDOWS_TICK);
    stopwatch.start();
    work(100_000_000);
    wall += 5_000_000_000L;
    assertEquals(100_000_000, (double) stopwatch.elapsed(), 2 * WINDOWS_TICK);
  }

  @Test
  void aFineClockLeavesOutEveryWait() {
    Stopwatch stopwatch = withTick(1);
    stopwatch.start();
    work(300_000);
    wall += 2_000_000;
    assertEquals(300_000, stopwatch.elapsed());
  }
}

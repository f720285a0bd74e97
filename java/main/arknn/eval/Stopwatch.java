package arknn.eval;

import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/**
 * Times short spells of one thread's work by its CPU time. Windows counts that in ticks of 15.6 ms,
 * which are longer than many whole runs. There the wall clock times each spell, and the CPU clock
 * only cuts off the time for which the thread cannot have been running.
 */
final class Stopwatch {
  private static final long TICK_NANOS = 15_625_000;
  private static final long PROBE_NANOS = 20_000;
  private static final int PROBES = 3;

  private final LongSupplier cpu;
  private final LongSupplier wall;
  private final boolean ticks;
  private long cpuAtStart;
  private long wallAtStart;

  Stopwatch() {
    this(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime, System::nanoTime);
  }

  Stopwatch(LongSupplier cpu, LongSupplier wall) {
    this.cpu = cpu;
    this.wall = wall;
    ticks = standsStill();
  }

  /** Whether the CPU clock ever misses a moment's busy waiting. */
  private boolean standsStill() {
    for (int probe = 0; probe < PROBES; probe++) {
      start();
      while (wall.getAsLong() - wallAtStart < PROBE_NANOS) {
        Thread.onSpinWait();
      }
      if (cpu.getAsLong() == cpuAtStart) {
        return true;
      }
    }
    return false;
  }

  void start() {
    wallAtStart = wall.getAsLong();
    cpuAtStart = cpu.getAsLong();
  }

  /** The nanoseconds since the start. */
  long elapsed() {
    long cpuNanos = cpu.getAsLong() - cpuAtStart;
    return ticks ? Math.min(wall.getAsLong() - wallAtStart, cpuNanos + TICK_NANOS) : cpuNanos;
  }
}

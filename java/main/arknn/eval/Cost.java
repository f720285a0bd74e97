package arknn.eval;

import arknn.learn.Learner;
import arknn.state.HeapSize;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** What a learner costs: its own CPU time, its size, and their product as MOA's RAM-hours. */
final class Cost {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final double BYTE_NANOS_PER_RAM_HOUR = 0x1p30 * 3600e9;

  /** Walking a model takes as long as hundreds of rows, so the gaps between sizings grow. */
  private static final double SIZING_GAP_GROWTH = 1.5;

  private final Learner learner;
  private long startedAt;
  private long learnerNanos;
  private long billedNanos;
  private long checkpoints;
  private long lastSized;
  private double bytes = Double.NaN;
  private double ramHours;

  Cost(Learner learner) {
    this.learner = learner;
  }

  void startClock() {
    startedAt = THREADS.getCurrentThreadCpuTime();
  }

  /** Returns the nanoseconds since the start. */
  long stopClock() {
    long nanos = THREADS.getCurrentThreadCpuTime() - startedAt;
    learnerNanos += nanos;
    return nanos;
  }

  /** Bills the time since the last checkpoint. */
  void checkpoint(boolean last) {
    if (++checkpoints >= SIZING_GAP_GROWTH * lastSized || last) {
      bytes = (double) HeapSize.of(learner);
      lastSized = checkpoints;
    }
    ramHours += bytes * (learnerNanos - billedNanos) / BYTE_NANOS_PER_RAM_HOUR;
    billedNanos = learnerNanos;
  }

  double learnerSeconds() {
    return learnerNanos / 1e9;
  }

  double ramHours() {
    return ramHours;
  }

  double bytes() {
    return bytes;
  }
}

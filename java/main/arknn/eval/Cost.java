package arknn.eval;

/** What a learner costs: its own CPU time, its size, and their product as MOA's RAM-hours. */
final class Cost {
  private static final double BYTE_NANOS_PER_RAM_HOUR = 0x1p30 * 3600e9;

  /** Walking a model takes as long as hundreds of rows, so the gaps between sizings grow. */
  private static final double SIZING_GAP_GROWTH = 1.5;

  private final Entrant entrant;
  private final Stopwatch stopwatch = new Stopwatch();
  private long learnerNanos;
  private long billedNanos;
  private long rowsWhenSized;
  private double bytes = Double.NaN;
  private double ramHours;

  Cost(Entrant entrant) {
    this.entrant = entrant;
  }

  /** Lets the learner work through a block, and returns the nanoseconds that it took. */
  long play(Block block) {
    entrant.prepare(block);
    stopwatch.start();
    entrant.play(block);
    long nanos = stopwatch.elapsed();
    entrant.collect(block);
    return nanos;
  }

  void charge(long nanos) {
    learnerNanos += nanos;
  }

  /** Bills the time since the last checkpoint. */
  void checkpoint(long rows, boolean last) {
    if (last || rows >= SIZING_GAP_GROWTH * rowsWhenSized) {
      long size = entrant.byteSize();
      bytes = size < 0 ? Double.NaN : size;
      rowsWhenSized = rows;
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

package arknn.bridge;

import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.eval.Job;
import arknn.io.plan.EncodedRows;
import arknn.io.plan.Encoder.Use;
import arknn.io.table.Table;
import arknn.learn.Learner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Predicts a stream's rows without training, in blocks, on as many cores as pay. */
public final class Answering implements Job {
  // Learners keep scratch space, so each thread needs a copy, which takes at most about this long.
  private static final long COPY_NANOS = 2_000_000;
  private static final long COPY_NANOS_A_BYTE = 4;
  private static final long BLOCK_NANOS = 10_000_000;
  private static final int MOST_FORECAST_CELLS = 1 << 20;
  private static final int MOST_ROWS = 2048;

  private final Model model;
  private final RowStream stream;
  private final Answers answers;
  private final int firstLag;
  private final List<Row> block = new ArrayList<>();
  private final List<Forecast> forecasts = new ArrayList<>();
  private final List<String> carried = new ArrayList<>();
  private Learner[] learners;
  private int threads;
  private Supplier<Learner> twins;
  private long copyNanos = -1;
  private long nanosSpent;
  private long done;
  private int blockSize = 1;

  /**
   * Prepares to answer.
   *
   * @param firstLag the lag of the first row, which the others follow; or {@link
   *     Learner#UNKNOWN_LAG}
   * @param threads 0 for one a core
   */
  public Answering(Model model, RowStream stream, Answers answers, int firstLag, int threads) {
    this.model = model;
    this.stream = stream;
    this.answers = answers;
    this.firstLag = firstLag;
    this.threads = threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    this.learners = new Learner[] {model.learner()};
  }

  /** A table's rows as the model reads them; with their labels only if the answers need those. */
  public static RowStream rowsOf(Model model, Table table, Answers answers) {
    Use use = answers.form == Answers.Form.HIT ? Use.SCORE : Use.PREDICT;
    return new EncodedRows(table, null, model.encoder(use), false);
  }

  /** Given no time at all, it answers one row, as a live stream needs. */
  @Override
  public boolean advance(long nanos) {
    long start = System.nanoTime();
    do {
      long blockStart = System.nanoTime();
      int wanted = nanos == 0 ? 1 : blockSize;
      block.clear();
      for (Row row; block.size() < wanted && (row = stream.next()) != null; ) {
        block.add(row);
      }
      answerBlock();
      if (block.size() < wanted) {
        return false;
      }
      int most = Math.min(MOST_ROWS, 1 + MOST_FORECAST_CELLS / (1 + model.plan().labelCount()));
      blockSize =
          System.nanoTime() - blockStart < BLOCK_NANOS * learners.length
              ? Math.min(most, 2 * blockSize)
              : blockSize;
    } while (System.nanoTime() - start < nanos);
    return true;
  }

  private void answerBlock() {
    while (forecasts.size() < block.size()) {
      forecasts.add(new Forecast(0));
    }
    long start = System.nanoTime();
    AtomicInteger next = new AtomicInteger();
    if (learners.length == 1 || block.size() == 1) {
      work(0, next);
    } else {
      IntStream.range(0, learners.length).parallel().forEach(worker -> work(worker, next));
    }
    nanosSpent += System.nanoTime() - start;
    boolean carries = !stream.schema().carried().isEmpty();
    for (int row = 0; row < block.size(); row++) {
      answers.add(model, forecasts.get(row), block.get(row).labels());
      if (carries) {
        carried.add(block.get(row).cell(0));
      }
    }
    done += block.size();
    addThreadsIfTheyPay();
  }

  private void work(int worker, AtomicInteger next) {
    if (learners[worker] == null) {
      learners[worker] = twins.get();
    }
    for (int row; (row = next.getAndIncrement()) < block.size(); ) {
      int lag =
          firstLag == Learner.UNKNOWN_LAG
              ? firstLag
              : (int) Math.min(Integer.MAX_VALUE, firstLag + done + row);
      model.predict(learners[worker], block.get(row).features(), lag, forecasts.get(row));
    }
  }

  /** Copies are made once the rows so far have taken longer than copying would. */
  private void addThreadsIfTheyPay() {
    if (threads == 1 || learners.length > 1 || block.size() < 2 || nanosSpent < COPY_NANOS) {
      return;
    }
    copyNanos = copyNanos < 0 ? COPY_NANOS + COPY_NANOS_A_BYTE * model.heapBytes() : copyNanos;
    if (nanosSpent > copyNanos) {
      twins = model.twins();
      threads = twins == null ? 1 : threads;
      learners = Arrays.copyOf(learners, threads);
    }
  }

  /** The first carried cell of each row that has been answered since the last call. */
  public String[] takeCarried() {
    String[] taken = carried.toArray(new String[0]);
    carried.clear();
    return taken;
  }
}

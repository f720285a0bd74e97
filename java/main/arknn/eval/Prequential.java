package arknn.eval;

import arknn.data.Change;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.eval.Block.Step;
import arknn.learn.Learner;
import java.util.ArrayList;
import java.util.List;

/**
 * Predicts each row, scores it, then trains on it. It works in blocks (read, learn, score), so the
 * learner's clock holds nothing else and is read seldom.
 */
public final class Prequential implements Job {
  private static final int USUAL_BLOCK_ROWS = 100;
  private static final int LONG_BLOCK_ROWS = 500;
  private static final int FEW_LABELS = 1000;
  private static final long SLOW_BLOCK_NANOS = 20_000_000;

  /** Receives each prediction, in order. */
  public interface Sink {
    void accept(Forecast forecast);
  }

  private final Entrant entrant;
  private final RowStream stream;
  private final Protocol protocol;
  private final Sink sink;
  private final boolean costlyToCall;
  private final boolean untrained;
  private final boolean multiLabel;
  private final boolean labelsDeclared;
  private final LabelDelivery delivery;
  private final Cost cost;
  private final Curve curve;
  private final Scores scores;
  private final Block block;
  private int blockSize = 1;
  private long rows;
  private boolean ended;

  public Prequential(
      Learner learner, boolean untrained, RowStream stream, Protocol protocol, Sink sink) {
    this(new JavaEntrant(learner), untrained, stream, protocol, sink);
  }

  /**
   * Prepares a run; {@code sink} may be null.
   *
   * @param untrained whether the learner is new. The sink then gets no first row, and a multi-label
   *     run does not score it. A single-label run does, as MOA's tasks do.
   */
  public Prequential(
      Entrant entrant, boolean untrained, RowStream stream, Protocol protocol, Sink sink) {
    this.entrant = entrant;
    this.untrained = untrained;
    this.stream = stream;
    this.protocol = protocol;
    this.sink = sink;
    Schema schema = stream.schema();
    multiLabel = schema.isMultiLabel();
    labelsDeclared = schema.declaredLabels() > 0;
    costlyToCall = entrant.isCostlyToCall();
    block = new Block(schema);
    delivery = new LabelDelivery(protocol);
    cost = new Cost(entrant);
    curve = new Curve(protocol.every());
    scores = new Scores(schema.declaredLabels(), multiLabel, protocol);
  }

  @Override
  public boolean advance(long nanos) {
    long start = System.nanoTime();
    while (!ended) {
      long wanted = Math.min(blockSize, protocol.limit() - rows);
      long toCheckpoint = curve.interval() - rows % curve.interval();
      read((int) (blockSize > USUAL_BLOCK_ROWS ? wanted : Math.min(wanted, toCheckpoint)));
      long played = System.nanoTime();
      long learnerNanos = cost.play(block);
      boolean slow = System.nanoTime() - played > SLOW_BLOCK_NANOS;
      blockSize = slow ? Math.max(1, blockSize / 2) : Math.min(mostRows(), 2 * blockSize);
      score(learnerNanos);
      ended |= rows == protocol.limit();
      if (System.nanoTime() - start > nanos) {
        break;
      }
    }
    return !ended;
  }

  /** Each row of a block has a forecast with room for every label. */
  private int mostRows() {
    boolean fewLabels = block.labelCount() <= FEW_LABELS;
    return costlyToCall && fewLabels ? LONG_BLOCK_ROWS : USUAL_BLOCK_ROWS;
  }

  private void read(int wanted) {
    block.clear();
    for (int i = 0; i < wanted; i++) {
      Row row = stream.next();
      if (row == null) {
        ended = true;
        return;
      }
      delivery.schedule(rows + i, row, block);
    }
  }

  /** A long block may pass checkpoints, which each get their rows' share of its time. */
  private void score(long learnerNanos) {
    long first = rows;
    long charged = 0;
    List<Change> changes = stream.changes();
    for (Step step : block.predictions()) {
      boolean blind = untrained && rows == 0;
      if (untrained && !labelsDeclared && !delivery.hadTrainedBefore(rows)) {
        step.forecast().clear(); // Its guess would be class 0, which is the first row's own.
      }
      scores.add(step.row().labels(), blind && multiLabel ? null : step.forecast(), changes);
      if (!blind && sink != null) {
        sink.accept(step.forecast());
      }
      if (++rows % curve.interval() == 0) {
        long due = learnerNanos * (rows - first) / block.predictions().size();
        cost.charge(due - charged);
        charged = due;
        checkpoint(false);
      }
    }
    cost.charge(learnerNanos - charged);
  }

  /** Ends the run where it stands: late labels arrive, and the curve gets its last point. */
  public void finish() {
    block.clear();
    delivery.deliverUntil(Double.POSITIVE_INFINITY, block);
    cost.charge(cost.play(block));
    checkpoint(true);
  }

  private void checkpoint(boolean last) {
    cost.checkpoint(rows, last);
    double[] metrics = scores.values();
    double[] point = new double[metrics.length + 4];
    point[0] = (double) rows;
    System.arraycopy(metrics, 0, point, 1, metrics.length);
    point[point.length - 3] = cost.learnerSeconds();
    point[point.length - 2] = cost.ramHours();
    point[point.length - 1] = cost.bytes();
    curve.add(point);
  }

  public String[] columns() {
    List<String> columns = new ArrayList<>(List.of("rows"));
    columns.addAll(scores.names());
    columns.addAll(List.of("learner_seconds", "ram_hours", "model_bytes"));
    return columns.toArray(new String[0]);
  }

  public double[][] curve() {
    return curve.points();
  }

  public Scores scores() {
    return scores;
  }

  public long[] alarms() {
    return entrant.alarms();
  }

  public long rows() {
    return rows;
  }

  public long rowsTrainedOn() {
    return delivery.delivered();
  }

  /** The share of the run that is done, or NaN if that is not known. */
  public double progress() {
    double read = stream.progress();
    if (protocol.limit() == Long.MAX_VALUE) {
      return read;
    }
    double ofLimit = rows / (double) protocol.limit();
    return read > ofLimit ? read : ofLimit;
  }
}

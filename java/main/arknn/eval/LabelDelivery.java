package arknn.eval;

import arknn.data.Row;
import arknn.eval.Block.Step;
import arknn.state.SeededRandom;
import java.util.PriorityQueue;
import java.util.Random;

/** Decides when a learner gets each row's labels: late, or only some, if so asked. */
final class LabelDelivery {
  private record Waiting(double arrival, Step step) implements Comparable<Waiting> {
    @Override
    public int compareTo(Waiting other) {
      int order = Double.compare(arrival, other.arrival);
      return order != 0 ? order : Long.compare(step.number(), other.step.number());
    }
  }

  private final Delay delay;
  private final double labelledFraction;
  // Two sources, so that the same rows are labelled whatever the delay.
  private final Random choices;
  private final Random delays;
  private final PriorityQueue<Waiting> waiting = new PriorityQueue<>();
  private long delivered;
  private long firstInformedRow = Long.MAX_VALUE;

  LabelDelivery(Protocol protocol) {
    delay = protocol.delay();
    labelledFraction = protocol.labelledFraction();
    choices = new SeededRandom(protocol.seed());
    delays = new SeededRandom(new SeededRandom(protocol.seed()).nextLong());
  }

  /** Adds to the block the labels that are due before this row, and then the row. */
  void schedule(long number, Row row, Block block) {
    double time = delay.timeOf(number, row);
    deliverUntil(time, block);
    firstInformedRow = delivered > 0 ? Math.min(firstInformedRow, number) : firstInformedRow;
    // A row that gets no labels does not count, as the learner will never hear of it.
    int lag = waiting.size() + 1;
    boolean chosen = labelledFraction == 1 || choices.nextDouble() < labelledFraction;
    boolean labelled = chosen && row.isTrainable();
    block.addPrediction(number, row, lag, labelled);
    if (labelled) {
      Step training = new Step(number, row, lag, null, true);
      waiting.add(new Waiting(delay.arrival(time, row, delays), training));
    }
  }

  void deliverUntil(double time, Block block) {
    while (!waiting.isEmpty() && waiting.peek().arrival <= time) {
      Step step = waiting.poll().step;
      block.addTraining(step);
      delivered++;
    }
  }

  /** Whether any labels had arrived when this row was predicted. */
  boolean hadTrainedBefore(long number) {
    return number >= firstInformedRow;
  }

  long delivered() {
    return delivered;
  }
}

package arknn.adapt;

import arknn.learn.Learner;
import java.util.Set;

/**
 * The lag of the rows that a MOA task asks about. MOA has no way to say it, but its test-then-train
 * tasks are known to go through a stream in order. To any other caller, such as a hold-out task or
 * an ensemble, each row is independent.
 */
final class TaskOrder {
  private static final Set<String> IN_ORDER =
      Set.of(
          "EvaluatePrequential",
          "EvaluatePrequentialMultiLabel",
          "EvaluatePrequentialCV",
          "EvaluateInterleavedTestThenTrain");

  private final boolean known;
  private int askedSinceTraining;

  /** The order of whatever is calling the classifier now. */
  TaskOrder() {
    String caller =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .map(StackWalker.StackFrame::getClassName)
                        .dropWhile(name -> name.startsWith(TaskOrder.class.getPackageName()))
                        .findFirst())
            .orElse("");
    known =
        caller.startsWith("moa.")
            && IN_ORDER.contains(caller.substring(caller.lastIndexOf('.') + 1));
  }

  int lagToPredict() {
    return known ? ++askedSinceTraining : Learner.UNKNOWN_LAG;
  }

  /** The lag with which the row was predicted. A multi-label task does not ask about its first. */
  int lagToTrain() {
    int lag = known ? Math.max(1, askedSinceTraining) : Learner.UNKNOWN_LAG;
    askedSinceTraining = 0;
    return lag;
  }
}

package arknn.bridge;

import arknn.eval.Entrant;

/** What the loop calls in Python to run a learner that is written there. */
public interface PythonEntrant extends Entrant {
  @Override
  default boolean isCostlyToCall() {
    return true;
  }
}

package arknn.adapt.stock;

/**
 * The cause of a refusal that a fault within a learner led to. One run reports it in a line, like
 * bad input. A study tells the two apart, and keeps the trace.
 */
public final class LearnerCrash extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LearnerCrash(Throwable fault) {
    super(fault);
  }
}

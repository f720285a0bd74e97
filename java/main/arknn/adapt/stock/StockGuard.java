package arknn.adapt.stock;

import arknn.adapt.commands.MoaObjects;
import arknn.adapt.stock.StockOutput.PrintedTrace;
import arknn.data.BadInputException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Calls into one of MOA's learners, so that any failure becomes one message. */
final class StockGuard {
  private static final int BAD_INPUT_STATUS = 2;

  /** The learner that each thread is in. */
  private static final Map<Thread, Object> CALLS = new ConcurrentHashMap<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(StockGuard::reportExit));
  }

  private StockGuard() {}

  /**
   * Returns the result of {@code work}.
   *
   * @param stage what the learner is doing, such as "training"
   */
  static <T> T call(Object learner, String stage, Supplier<T> work) {
    boolean outermost = CALLS.putIfAbsent(Thread.currentThread(), learner) == null;
    try {
      return work.get();
    } catch (BadInputException clear) {
      throw clear;
    } catch (RuntimeException
        | LinkageError
        | AssertionError
        | StackOverflowError
        | PrintedTrace e) {
      Throwable cause = e instanceof PrintedTrace ? e.getCause() : e;
      throw new BadInputException(
          "MOA's %s failed while %s: %s".formatted(name(learner), stage, describe(cause)),
          new LearnerCrash(cause));
    } finally {
      if (outermost) {
        CALLS.remove(Thread.currentThread());
      }
    }
  }

  static void run(Object learner, String stage, Runnable work) {
    call(
        learner,
        stage,
        () -> {
          work.run();
          return learner;
        });
  }

  static String name(Object learner) {
    return learner.getClass().getSimpleName();
  }

  /** Texts such as "Index 3 out of bounds" mean little without the class that raised them. */
  private static String describe(Throwable failure) {
    String message = MoaObjects.rootCause(failure).lines().findFirst().orElse("");
    return Arrays.stream(failure.getStackTrace())
        .map(StackTraceElement::getClassName)
        .filter(place -> place.startsWith("moa."))
        .findFirst()
        .map(place -> message + " (in " + place + ")")
        .orElse(message);
  }

  static boolean isInsideLearner() {
    return CALLS.containsKey(Thread.currentThread());
  }

  /** A plain System.exit cannot be stopped, but it need not be silent or look like success. */
  private static void reportExit() {
    CALLS.forEach(
        (thread, learner) -> {
          for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().equals("java.lang.Shutdown")) {
              System.err.println("error: " + name(learner) + " ended the process with System.exit");
              Runtime.getRuntime().halt(BAD_INPUT_STATUS);
            }
          }
        });
  }
}

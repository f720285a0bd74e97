package arknn.adapt.stock;

import arknn.adapt.commands.MoaObjects;
import arknn.data.BadInputException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Calls into a stock learner. Meanwhile what it prints goes to standard error, and any failure
 * becomes one message.
 *
 * <p>Many of MOA's classes catch an exception, print its trace, and then carry on with no model or
 * end the process. Here printing the trace throws, so they get no further.
 */
final class StockGuard {
  private static final int BAD_INPUT_STATUS = 2;

  /** The learner that each thread is in. */
  private static final Map<Thread, Object> CALLS = new HashMap<>();

  private static PrintStream out;
  private static PrintStream err;
  private static PrintStream diversion;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(StockGuard::reportExit));
  }

  /** An Error, so that the learner's other catch blocks let it by. */
  private static final class PrintedTrace extends Error {
    private static final long serialVersionUID = 1L;

    PrintedTrace(Throwable printed) {
      super(printed);
    }
  }

  private static final class Diversion extends PrintStream {
    Diversion(PrintStream target) {
      super(target, true);
    }

    @Override
    public void println(Object line) {
      if (line instanceof Throwable printed && learnerOf(Thread.currentThread()) != null) {
        throw new PrintedTrace(printed);
      }
      super.println(line);
    }
  }

  private StockGuard() {}

  /**
   * Returns the result of {@code work}.
   *
   * @param stage what the learner is doing, such as "training"
   */
  static <T> T call(Object learner, String stage, Supplier<T> work) {
    boolean outermost = enter(learner);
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
          "MOA's %s failed while %s: %s".formatted(name(learner), stage, describe(cause)), cause);
    } finally {
      if (outermost) {
        leave();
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

  private static synchronized boolean enter(Object learner) {
    if (CALLS.isEmpty()) {
      out = System.out;
      if (err != System.err) {
        err = System.err;
        diversion = new Diversion(err);
      }
      System.setOut(diversion);
      System.setErr(diversion);
    }
    return CALLS.putIfAbsent(Thread.currentThread(), learner) == null;
  }

  private static synchronized void leave() {
    CALLS.remove(Thread.currentThread());
    if (CALLS.isEmpty()) {
      System.setOut(out);
      System.setErr(err);
    }
  }

  private static synchronized Object learnerOf(Thread thread) {
    return CALLS.get(thread);
  }

  /** A plain System.exit cannot be stopped, but it need not be silent or look like success. */
  private static synchronized void reportExit() {
    CALLS.forEach(
        (thread, learner) -> {
          for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().equals("java.lang.Shutdown")) {
              err.println("error: " + name(learner) + " ended the process with System.exit");
              Runtime.getRuntime().halt(BAD_INPUT_STATUS);
            }
          }
        });
  }
}

package arknn.adapt.stock;

import java.io.PrintStream;

/**
 * Keeps what MOA's learners print out of a program's results. It replaces the JVM's standard
 * streams, so only the program that has started the JVM may {@link #install} it. Even then,
 * anything that is printed outside a call of {@link StockGuard} passes as before.
 */
public final class StockOutput extends PrintStream {
  private final PrintStream usual;
  private final PrintStream err;

  /** An Error, so that the learner's other catch blocks let it by. */
  static final class PrintedTrace extends Error {
    private static final long serialVersionUID = 1L;

    PrintedTrace(Throwable printed) {
      super(printed);
    }
  }

  private StockOutput(PrintStream usual, PrintStream err) {
    super(usual, true);
    this.usual = usual;
    this.err = err;
  }

  public static void install() {
    System.setOut(new StockOutput(System.out, System.err));
    System.setErr(new StockOutput(System.err, System.err));
  }

  private PrintStream target() {
    return StockGuard.isInsideLearner() ? err : usual;
  }

  @Override
  public void write(int value) {
    target().write(value);
  }

  @Override
  public void write(byte[] bytes, int from, int count) {
    target().write(bytes, from, count);
  }

  /**
   * Many of MOA's classes catch an exception, print its trace, and then carry on with no model or
   * end the process. Here printing the trace throws, so they get no further.
   */
  @Override
  public void println(Object line) {
    if (line instanceof Throwable printed && StockGuard.isInsideLearner()) {
      throw new PrintedTrace(printed);
    }
    super.println(line);
  }
}

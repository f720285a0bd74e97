package arknn.bridge;

import arknn.adapt.stock.StockOutput;

/** Looks after threads that are not ours, but would spoil the Python process. */
public final class Threads {
  private Threads() {}

  /** Whether a pool would keep the JVM from ending: some MOA learners never shut theirs down. */
  public static boolean hasOpenPool() {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!thread.isDaemon() && thread.getName().startsWith("pool-")) {
        return true;
      }
    }
    return false;
  }

  /** Prepares a JVM that this package has started, and so may treat as its own. */
  public static void adopt() {
    shieldReferenceQueue();
    StockOutput.install();
  }

  /**
   * JPype's thread that frees Python objects allocates after each collection, so a full heap could
   * end it. It would print a stack trace, and free nothing more.
   */
  static void shieldReferenceQueue() {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("Python Reference Queue")) {
        thread.setUncaughtExceptionHandler(new Restarter());
      }
    }
  }

  private static final class Restarter implements Thread.UncaughtExceptionHandler {
    @Override
    @SuppressWarnings("DoNotCall") // A handler runs on the ending thread, which is to go on.
    public void uncaughtException(Thread thread, Throwable error) {
      while (error instanceof OutOfMemoryError) {
        try {
          thread.run();
          return;
        } catch (OutOfMemoryError again) {
          error = again;
        }
      }
      thread.getThreadGroup().uncaughtException(thread, error);
    }
  }

  public static long heapLimit() {
    return Runtime.getRuntime().maxMemory();
  }

  /** Whether the free heap has room for a model's saved bytes and a copy of it for each core. */
  static boolean heapHoldsCopiesOf(long modelBytes) {
    Runtime heap = Runtime.getRuntime();
    long free = heap.maxMemory() - heap.totalMemory() + heap.freeMemory();
    // Saving holds the bytes up to three times while its buffer grows.
    return modelBytes < Integer.MAX_VALUE / 4
        && (4L + heap.availableProcessors()) * modelBytes < free;
  }
}

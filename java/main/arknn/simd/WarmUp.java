package arknn.simd;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjIntConsumer;

/**
 * Brings in the vector version of a set of kernels, if the JVM has {@code jdk.incubator.vector}.
 * Until the optimising compiler has done with it, it is many times slower than plain loops, which
 * would triple the time of a short run. So the scalar version serves while a thread exercises the
 * vector one. No result depends on when it switches.
 */
public final class WarmUp<T> implements Runnable {
  /** Warming up costs about half a second, which a shorter run would not win back. */
  private static final long DELAY_MILLIS = 1000;

  /** Between trials, the core is left to the compiler. */
  private static final long PAUSE_MILLIS = 10;

  /** The limit is in trials and not in seconds, since a busy machine slows the compiler too. */
  private static final int MOST_TRIALS = 1000;

  private static final int CALLS_A_TRIAL = 200;
  private static final CountDownLatch WANTED = new CountDownLatch(1);

  private final Class<T> type;
  private final T scalar;
  private final Thread thread = new Thread(this, "arknn vector warm-up");

  volatile T current;

  WarmUp(Class<T> type, T scalar) {
    this.type = type;
    this.scalar = scalar;
    current = scalar;
    thread.setDaemon(true);
    thread.start();
  }

  /** Returns once all kernels are those that a long run would use. Timings call this first. */
  public static void finish() throws InterruptedException {
    WANTED.countDown();
    Kernels.CHOICE.thread.join();
    CodeKernels.CHOICE.thread.join();
    DistanceKernels.CHOICE.thread.join();
    RowKernels.CHOICE.thread.join();
    BitKernels.CHOICE.thread.join();
  }

  @Override
  public void run() {
    try {
      boolean unused = WANTED.await(DELAY_MILLIS, TimeUnit.MILLISECONDS);
      if (canRunVectors()) {
        T vector = loadVector();
        current = warm(vector) ? vector : scalar;
      }
    } catch (InterruptedException | OutOfMemoryError e) {
      // The scalar kernels stay.
    }
  }

  private static boolean canRunVectors() {
    // These are the JVM's words for running without its optimising compiler.
    String mode = System.getProperty("java.vm.info", "");
    return !mode.contains("emulated-client")
        && !mode.contains("interpreted")
        && ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
  }

  /** By name, as the class fails to link without its module. */
  private T loadVector() {
    try {
      Class<?> vector = Class.forName("arknn.simd.Vector" + type.getSimpleName());
      return vector.asSubclass(type).getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the vector kernels are missing from the class path", e);
    }
  }

  /** False if some kernel stays slow, as on a processor without suitable vectors. */
  private boolean warm(T vector) throws InterruptedException {
    int trials = 0;
    for (ObjIntConsumer<T> exercise : new WarmUpCalls().of(type)) {
      while (time(exercise, vector) > 2 * time(exercise, scalar)) {
        if (++trials > MOST_TRIALS) {
          return false;
        }
        Thread.sleep(PAUSE_MILLIS);
      }
    }
    return true;
  }

  private long time(ObjIntConsumer<T> exercise, T kernels) {
    long start = System.nanoTime();
    for (int call = 0; call < CALLS_A_TRIAL; call++) {
      exercise.accept(kernels, call % 8 == 0 ? WarmUpCalls.LONG : WarmUpCalls.SHORT);
    }
    return System.nanoTime() - start;
  }
}

package arknn.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ThreadsTest {
  @Test
  void theReferenceQueueOutlivesAFullHeap() throws InterruptedException {
    Semaphore shielded = new Semaphore(0);
    AtomicInteger starts = new AtomicInteger();
    Runnable work =
        () -> {
          shielded.acquireUninterruptibly();
          if (starts.incrementAndGet() < 3) {
            throw new OutOfMemoryError();
          }
        };
    Thread queue = new Thread(work, "Python Reference Queue");
    queue.start();
    Threads.shieldReferenceQueue();
    shielded.release(3);
    queue.join();
    assertEquals(3, starts.get());
  }
}

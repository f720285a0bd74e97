package arknn.bridge;

import arknn.adapt.commands.MoaObjects;
import arknn.data.BadInputException;
import moa.evaluation.preview.Preview;
import moa.tasks.FailedTaskReport;
import moa.tasks.Task;
import moa.tasks.TaskThread;

/**
 * One of MOA's own tasks, on a thread of its own. Unlike {@code moa.DoTask}, it reports failure.
 */
public final class MoaTask {
  private final TaskThread thread;

  public MoaTask(String command) {
    Task task = Catalog.parser().parse(command, Task.class, "task");
    thread = new TaskThread(task);
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits for at most this long. False once the task has ended. */
  public boolean waitFor(long millis) throws InterruptedException {
    thread.join(millis);
    return thread.isAlive();
  }

  public void cancel() {
    thread.cancelTask();
  }

  /** What the ended task returned. */
  public Object result() {
    if (thread.getFinalResult() instanceof FailedTaskReport report) {
      Throwable reason = report.getFailureReason();
      if (reason instanceof OutOfMemoryError outOfMemory) {
        throw outOfMemory;
      }
      throw new BadInputException("the task failed: " + MoaObjects.rootCause(reason), reason);
    }
    return thread.getFinalResult();
  }

  /** The result if it is a table, such as a learning curve; otherwise null. */
  public Preview table() {
    return result() instanceof Preview preview ? preview : null;
  }
}

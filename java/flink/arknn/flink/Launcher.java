package arknn.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import arknn.data.BadInputException;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.Writer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

/**
 * What {@code python -m pymoa_arknn flink} starts. The arguments are the job's. Standard input has
 * Flink's settings as one line of JSON, and its end stops an embedded job, so none is orphaned.
 */
public final class Launcher {
  private static final int BAD_INPUT = 2;

  private Launcher() {}

  public static void main(String[] arguments) {
    try {
      run(ParameterTool.fromArgs(arguments));
    } catch (Exception | LinkageError e) {
      System.err.println("error: " + cause(e));
      System.exit(BAD_INPUT);
    }
    System.exit(0);
  }

  private static void run(ParameterTool options) throws Exception {
    var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Configuration settings = Configuration.fromMap(TaggerJob.texts(input.readLine()));
    StreamExecutionEnvironment flink = new StreamExecutionEnvironment(settings);
    TaggerJob.define(flink, options);
    JobClient job = flink.executeAsync(TaggerJob.NAME);
    if (!settings.get(DeploymentOptions.ATTACHED)) {
      System.out.println(job.getJobID());
      return;
    }
    CompletableFuture<JobExecutionResult> end = job.getJobExecutionResult();
    Thread stopper = new Thread(() -> stopAtEnd(input, job, settings));
    stopper.start();
    Map<String, Object> counts = end.get().getAllAccumulatorResults();
    System.out.printf(
        "%,d answers in %s%n", (Long) counts.get(Tagging.ANSWER_COUNT), options.get("output"));
    if (counts.get(Tagging.REFUSAL_COUNT) instanceof Long refusals && refusals > 0) {
      System.err.printf(
          "note: %,d events were refused; see %s%n", refusals, TaggerJob.refused(options));
    }
  }

  /** A savepoint commits the last answers, and the next run goes on from it. */
  private static void stopAtEnd(BufferedReader input, JobClient job, Configuration settings) {
    try {
      input.transferTo(Writer.nullWriter());
      String folder = settings.get(CheckpointingOptions.SAVEPOINT_DIRECTORY);
      if (folder == null) {
        job.cancel().get();
        return;
      }
      job.stopWithSavepoint(false, folder, SavepointFormatType.NATIVE).get();
    } catch (Exception e) {
      System.err.println("error: stopped at the last checkpoint: " + cause(e));
      System.exit(BAD_INPUT);
    }
  }

  /** Flink wraps a failure many times. The last two messages say what failed, and why. */
  private static String cause(Throwable failure) {
    String outer = null;
    Throwable root = failure;
    while (root.getCause() != null && !(root instanceof BadInputException)) {
      boolean repeats = root.getCause().toString().equals(root.getMessage());
      outer = repeats ? outer : root.getMessage();
      root = root.getCause();
    }
    if (root instanceof ClassNotFoundException) {
      return "the job lacks the class %s; name its jar with --include".formatted(root.getMessage());
    }
    String why = root.getMessage() == null ? root.toString() : root.getMessage();
    return outer == null || root instanceof BadInputException ? why : outer + ": " + why;
  }
}

package arknn.bench;

import arknn.data.RowStream;
import arknn.io.DataFiles;
import com.yahoo.labs.samoa.instances.ArffLoader;
import com.yahoo.labs.samoa.instances.Instances;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/**
 * Times our ARFF reader and MOA's {@link ArffLoader} on one plain file, in one warm JVM.
 *
 * <p>Prints the rows, then the CPU seconds of the best pass by ours, by the bare loader, and by the
 * loader as MOA's file streams call it, which gives each row a header.
 */
public final class ReaderBenchmark {
  private ReaderBenchmark() {}

  public static void main(String[] args) throws Exception {
    Path file = Path.of(args[0]);
    long rows = readOurs(file);
    double ours = bestSeconds(() -> readOurs(file), rows);
    double loader = bestSeconds(() -> readWithLoader(file), rows);
    double stream = bestSeconds(() -> readAsMoaStreamsDo(file), rows);
    System.out.println(rows + " " + ours + " " + loader + " " + stream);
  }

  private static double bestSeconds(Callable<Long> reader, long rows) throws Exception {
    double best = Double.POSITIVE_INFINITY;
    double start = Clock.cpuSeconds();
    for (int pass = 0; pass < 2 || Clock.cpuSeconds() - start < Clock.WARM_UP_SECONDS; pass++) {
      double before = Clock.cpuSeconds();
      if (reader.call() != rows) {
        throw new IllegalStateException("the readers disagree on the number of rows");
      }
      best = Math.min(best, Clock.cpuSeconds() - before);
    }
    return best;
  }

  private static long readOurs(Path file) {
    long rows = 0;
    try (RowStream stream = DataFiles.arff(file, null)) {
      while (stream.next() != null) {
        rows++;
      }
    }
    return rows;
  }

  private static long readWithLoader(Path file) throws IOException {
    long rows = 0;
    try (Reader text = Files.newBufferedReader(file)) {
      ArffLoader loader = new ArffLoader(text, 1, -1);
      while (loader.readInstance() != null) {
        rows++;
      }
    }
    return rows;
  }

  private static long readAsMoaStreamsDo(Path file) throws IOException {
    long rows = 0;
    try (Reader text = Files.newBufferedReader(file)) {
      for (Instances instances = new Instances(text, 1, -1); instances.readInstance(text); rows++) {
        instances.delete();
      }
    }
    return rows;
  }
}

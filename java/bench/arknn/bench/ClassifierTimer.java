package arknn.bench;

import arknn.simd.WarmUp;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import moa.classifiers.Classifier;
import moa.classifiers.MultiLabelLearner;
import moa.core.SizeOf;
import moa.options.ClassOption;
import moa.options.OptionHandler;
import moa.streams.InstanceStream;

/**
 * Times a MOA classifier, ours or a peer's, through MOA's own interfaces: LEARNER STREAM LIMIT
 * [fresh]. Prints the rows, the CPU seconds, warm unless fresh, of predict and train, and the
 * agent's size of the model.
 */
public final class ClassifierTimer {
  private static final int BLOCK = 100;
  private static final int WARM_UP_BLOCKS = 20;

  private final Classifier classifier;
  private long rows;
  private double seconds;

  private ClassifierTimer(String command, InstancesHeader header) throws Exception {
    classifier = create(command, Classifier.class);
    classifier.setModelContext(header);
  }

  public static void main(String[] args) throws Exception {
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream())); // Some peers print each row.
    boolean warm = args.length < 4;
    if (warm && ClassifierTimer.class.getResource("/arknn/simd/WarmUp.class") != null) {
      WarmUp.finish(); // A peer's JVM lacks our jar.
    }
    InstanceStream stream = create(args[1], InstanceStream.class);
    long limit = Long.parseLong(args[2]);
    if (warm) {
      warmUp(args[0], stream, limit);
      stream.restart();
    }
    ClassifierTimer timer = new ClassifierTimer(args[0], stream.getHeader());
    while (timer.rows < limit && stream.hasMoreInstances()) {
      timer.run(read(stream, Math.min(BLOCK, limit - timer.rows)));
    }
    out.println(timer.rows + " " + timer.seconds + " " + SizeOf.fullSizeOf(timer.classifier));
  }

  private static void warmUp(String command, InstanceStream stream, long limit) throws Exception {
    List<Instance> sample = read(stream, Math.min(limit, BLOCK * WARM_UP_BLOCKS));
    for (double spent = 0; spent < Clock.WARM_UP_SECONDS; ) {
      ClassifierTimer timer = new ClassifierTimer(command, stream.getHeader());
      for (int i = 0; i < sample.size() && spent + timer.seconds < Clock.WARM_UP_SECONDS; i += 10) {
        // Peers change the instances that they keep.
        List<Instance> block = sample.subList(i, Math.min(sample.size(), i + 10));
        timer.run(block.stream().map(Instance::copy).toList());
      }
      spent += timer.seconds;
    }
  }

  private static <T> T create(String command, Class<T> type) throws Exception {
    Object made = ClassOption.cliStringToObject(command, type, null);
    ((OptionHandler) made).prepareForUse();
    return type.cast(made);
  }

  private static List<Instance> read(InstanceStream stream, long count) {
    List<Instance> block = new ArrayList<>();
    while (block.size() < count && stream.hasMoreInstances()) {
      block.add(stream.nextInstance().getData());
    }
    return block;
  }

  private void run(List<Instance> block) {
    double start = Clock.cpuSeconds();
    for (Instance instance : block) {
      if (!(classifier instanceof MultiLabelLearner)) {
        classifier.getVotesForInstance(instance);
      } else if (rows > 0) {
        classifier.getPredictionForInstance(instance);
      }
      classifier.trainOnInstance(instance);
      rows++;
    }
    seconds += Clock.cpuSeconds() - start;
  }
}

package arknn.adapt.commands;

import arknn.data.BadInputException;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.Options;
import java.util.List;
import moa.options.ClassOption;
import moa.tasks.MainTask;
import moa.tasks.MultiLabelMainTask;

/** Mends those defaults of MOA's tasks that give a wrong result, or none. */
final class TaskDefaults {
  private TaskDefaults() {}

  /** A multi-label task reports every metric, under the names that Python's results use. */
  static void beforeOptions(MainTask task, MoaObjects parser) {
    if (task instanceof MultiLabelMainTask
        && task.getOptions().getOption("evaluator") instanceof ClassOption evaluator) {
      evaluator.setCurrentObject(
          parser.build("MultiLabelEvaluator", evaluator.getRequiredType(), false));
    }
  }

  static void afterOptions(MainTask task) {
    Options options = task.getOptions();
    // This default is a file stream with no file, which ends in a NullPointerException.
    if (task instanceof MultiLabelMainTask
        && options.getOption("stream") instanceof ClassOption stream
        && stream.getValueAsCLIString().equals(stream.getDefaultCLIString())) {
      throw new BadInputException("it needs a stream, as in -s (MekaArffFileStream -f FILE)");
    }
    // A task that reaches its limit before its first sample returns an empty curve.
    for (String name : List.of("instanceLimit", "maxInstances")) {
      if (options.getOption(name) instanceof IntOption limit
          && options.getOption("sampleFrequency") instanceof IntOption frequency
          && limit.getValue() > 0) {
        frequency.setValue(Math.min(frequency.getValue(), limit.getValue()));
      }
    }
  }
}

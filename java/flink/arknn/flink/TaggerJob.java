package arknn.flink;

import arknn.data.BadInputException;
import arknn.io.json.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

/** The job: events, keyed by model, through {@link Tagging}, to answers and refusals. */
public final class TaggerJob {
  static final String NAME = "arknn tagger";

  private static final Set<String> OPTIONS =
      Set.of("events", "output", "refused", "learner", "columns", "wait-days");

  /** Each gives way to the user's own setting. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "state.backend.type", "rocksdb",
          "execution.checkpointing.incremental", "true",
          "execution.checkpointing.interval", "10s",
          "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION",
          // State can never be spread over more slots than this, which has many divisors.
          "pipeline.max-parallelism", "720",
          // Kryo is refused.
          "pipeline.generic-types", "false");

  /** The rest is for Flink, for a model that is being saved, and for the garbage collector. */
  private static final ConfigOption<Double> SHARE_OF_HEAP =
      ConfigOptions.key("arknn.heap-share").doubleType().defaultValue(0.4);

  private TaggerJob() {}

  /** For {@code flink run}. */
  public static void main(String[] arguments) throws Exception {
    StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
    define(flink, ParameterTool.fromArgs(arguments));
    flink.execute(NAME);
  }

  static void define(StreamExecutionEnvironment flink, ParameterTool options) throws IOException {
    for (String option : options.toMap().keySet()) {
      if (!OPTIONS.contains(option)) {
        throw new BadInputException("the job has no option --" + option);
      }
    }
    Map<String, String> settings = flink.getConfiguration().toMap();
    Map<String, String> defaults = new HashMap<>(DEFAULTS);
    defaults.keySet().removeAll(settings.keySet());
    flink.configure(Configuration.fromMap(defaults));
    // Batch mode sorts by key, and would not keep a model's events in order.
    flink.setRuntimeMode(RuntimeExecutionMode.STREAMING);

    String events = options.getRequired("events");
    String output = options.getRequired("output");
    boolean fromTopic = events.startsWith(Topic.SCHEME);
    var source = fromTopic ? new Topic(events, settings).source() : JsonLines.source(events);
    var read = flink.fromSource(source, WatermarkStrategy.noWatermarks(), "events", Message.TYPE);
    if (!fromTopic) {
      read.setParallelism(1);
    }
    // A savepoint finds each part of its state by these uids.
    var answers =
        read.uid("events")
            .keyBy(event -> event.model, Types.STRING)
            .process(tagging(options, flink.getConfiguration().get(SHARE_OF_HEAP)), Message.TYPE)
            .name("tagging")
            .uid("tagging");
    answers.sinkTo(sink(output, events, settings)).name("answers").uid("answers");
    answers
        .getSideOutput(Tagging.REFUSED)
        .sinkTo(sink(refused(options), events, settings))
        .name("refused")
        .uid("refused");
  }

  static String refused(ParameterTool options) {
    String output = options.getRequired("output");
    return options.get(
        "refused", output + (output.startsWith(Topic.SCHEME) ? "-" : "/") + "refused");
  }

  private static Tagging tagging(ParameterTool options, double shareOfHeap) {
    Map<String, String> columns = texts(options.get("columns", "{}"));
    double days = options.getDouble("wait-days", 30);
    if (!(days > 0 && days < 1e6)) {
      throw new BadInputException("--wait-days must be above 0, and below a million");
    }
    Duration wait = Duration.ofMillis((long) Math.ceil(days * Duration.ofDays(1).toMillis()));
    return new Tagging(options.get("learner", "ARkNNPlus"), columns, wait, shareOfHeap);
  }

  static Map<String, String> texts(String jsonObject) {
    Map<String, String> texts = new LinkedHashMap<>();
    ((Map<?, ?>) Json.parse(jsonObject))
        .forEach((key, value) -> texts.put((String) key, String.valueOf(value)));
    return texts;
  }

  private static Sink<Message> sink(String address, String events, Map<String, String> settings) {
    return address.startsWith(Topic.SCHEME)
        ? new Topic(address, settings).sink(events)
        : JsonLines.sink(address);
  }
}

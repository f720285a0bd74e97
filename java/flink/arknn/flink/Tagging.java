package arknn.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import arknn.bridge.events.Event;
import arknn.bridge.events.EventHandler;
import arknn.bridge.events.JsonText;
import arknn.bridge.events.Refusal;
import arknn.flink.Residents.Resident;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.TimerService;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.FlinkRuntimeException;
import org.apache.flink.util.OutputTag;

/** Carries out the events of each model. It answers predictions, and sets bad events aside. */
final class Tagging extends KeyedProcessFunction<String, Message, Message> {
  static final OutputTag<Message> REFUSED = new OutputTag<>("refused", Message.TYPE);
  static final String ANSWER_COUNT = "answers";
  static final String REFUSAL_COUNT = "refusals";

  private static final long serialVersionUID = 1L;

  // A message that is too large for a Kafka broker, as it comes, would stop the job for good.
  private static final int MOST_ANSWER_BYTES = 1_000_000;
  private static final int MOST_QUOTED_BYTES = 10_000;

  private final String learner;
  private final Map<String, String> columns;
  private final Duration wait;
  private final double shareOfHeap;

  private transient Residents residents;
  private transient StateModels models;
  private transient StateLedger ledger;
  private transient EventHandler handler;
  private transient LongCounter answers;
  private transient LongCounter refusals;

  Tagging(String learner, Map<String, String> columns, Duration wait, double shareOfHeap) {
    EventHandler.check(learner, columns);
    this.learner = learner;
    this.columns = columns;
    this.wait = wait;
    this.shareOfHeap = shareOfHeap;
  }

  @Override
  public void open(OpenContext unused) {
    var context = getRuntimeContext();
    residents = new Residents(shareOfHeap);
    models = new StateModels(context, residents, () -> EventHandler.newModel(learner, columns));
    ledger = new StateLedger(context, wait);
    handler = new EventHandler(ledger, wait.toMillis());
    answers = context.getLongCounter(ANSWER_COUNT);
    refusals = context.getLongCounter(REFUSAL_COUNT);
  }

  @Override
  public void processElement(Message message, Context context, Collector<Message> out)
      throws Exception {
    try {
      Object json = JsonText.parse(message.json);
      Event event = Event.of(json);
      Map<String, Object> answer = new LinkedHashMap<>();
      answer.put("model", Message.modelOf(json));
      answer.putAll(handle(event, message.model, context.timerService()));
      if (event.op() == Event.Op.PREDICT) {
        byte[] text = JsonText.of(answer);
        if (text.length > MOST_ANSWER_BYTES) {
          throw Refusal.bad("an answer may have at most 1 MB; ask for fewer tags with 'top'");
        }
        out.collect(new Message(message.model, text, 0));
        answers.add(1L);
      }
    } catch (Refusal refusal) {
      context.output(REFUSED, refused(message, refusal));
      refusals.add(1L);
    }
  }

  private Map<String, Object> handle(Event event, String name, TimerService timers)
      throws Exception {
    Resident resident = models.load(name, timers);
    Map<String, Object> answer;
    try {
      answer = handler.handle(event, resident.model, timers.currentProcessingTime());
    } catch (Refusal | FlinkRuntimeException e) {
      throw e;
    } catch (RuntimeException e) {
      // Flink would restart and meet this event again. The state has the model as it was before.
      residents.drop(name);
      throw Refusal.bad("the learner failed on this event: " + e);
    }
    Stored change = ledger.takeChange();
    if (change != null) {
      models.record(change, resident, timers);
    }
    return answer;
  }

  private static Message refused(Message event, Refusal refusal) {
    Map<String, Object> report = new LinkedHashMap<>(refusal.answer());
    if (event.line > 0) {
      report.put("line", event.line);
    }
    int quoted = Math.min(event.json.length, MOST_QUOTED_BYTES);
    report.put("event", new String(event.json, 0, quoted, UTF_8));
    return new Message(event.model, JsonText.of(report), 0);
  }

  @Override
  public void onTimer(long millis, OnTimerContext context, Collector<Message> out)
      throws Exception {
    models.saveChanges(context.getCurrentKey(), context.timerService());
  }

  @Override
  public void close() {
    if (residents != null) {
      residents.close();
    }
  }
}

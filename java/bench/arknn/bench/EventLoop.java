package arknn.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import arknn.bridge.Model;
import arknn.bridge.ModelFile;
import arknn.bridge.events.Event;
import arknn.bridge.events.EventHandler;
import arknn.bridge.events.JsonText;
import arknn.bridge.events.Ledger;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * The Flink job's work with no Flink: one thread, and everything in the heap. Arguments: EVENTS
 * ANSWERS LEARNER. Prints its seconds, and a model's mean bytes as a file and in the heap.
 */
public final class EventLoop implements Ledger {
  private final Map<String, Entry> waiting = new HashMap<>();
  private final EventHandler handler = new EventHandler(this, Integer.MAX_VALUE);
  private final Model model;

  private EventLoop(String learner) {
    model = EventHandler.newModel(learner, Map.of());
  }

  public static void main(String[] arguments) throws IOException {
    long start = System.nanoTime();
    Map<Object, EventLoop> loops = new HashMap<>();
    try (BufferedReader in = Files.newBufferedReader(Path.of(arguments[0]), ISO_8859_1);
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(Path.of(arguments[1])))) {
      for (String line; (line = in.readLine()) != null; ) {
        Map<?, ?> json = (Map<?, ?>) JsonText.parse(line.getBytes(ISO_8859_1));
        Event event = Event.of(json);
        EventLoop loop =
            loops.computeIfAbsent(json.get("model"), name -> new EventLoop(arguments[2]));
        Map<String, Object> answer = loop.handler.handle(event, loop.model, 0);
        if (event.op() == Event.Op.PREDICT) {
          answer.put("model", json.get("model"));
          out.write(JsonText.of(answer));
          out.write('\n');
        }
      }
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    double fileBytes = 0;
    double heapBytes = 0;
    for (EventLoop loop : loops.values()) {
      heapBytes += loop.model.heapBytes();
      fileBytes += ModelFile.save(loop.model).length;
    }
    System.out.println(seconds + " " + fileBytes / loops.size() + " " + heapBytes / loops.size());
  }

  @Override
  public Entry waiting(String id, long sinceMillis) {
    return waiting.get(id);
  }

  @Override
  public Entry learned(String id) {
    return null;
  }

  @Override
  public void addWaiting(String id, byte[] row, byte[] predictedTags, long nowMillis) {
    waiting.put(id, new Entry(row, predictedTags));
  }

  @Override
  public void addLesson(String id, byte[] row, byte[] tags, double score) {
    waiting.remove(id);
  }

  @Override
  public void remove(String id) {
    waiting.remove(id);
  }
}

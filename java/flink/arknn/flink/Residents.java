package arknn.flink;

import arknn.bridge.Model;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The models that one slot has in the heap. The least recently used leave when room is short. */
final class Residents implements AutoCloseable {
  /** Measuring a model is slow, so between measurements its growth is guessed from its rows. */
  private static final int GUESSED_BYTES_PER_ROW_BYTE = 20;

  /** The job's slots in this task manager, which share its heap. */
  private static final AtomicInteger SLOTS = new AtomicInteger();

  private final Map<String, Resident> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
  private final double allSlotsBytes;
  private long bytes;

  static final class Resident {
    final Model model;
    boolean isSaved;
    int unsavedChanges;
    private long measuredBytes;
    private long guessedBytes;

    Resident(Model model) {
      this.model = model;
    }
  }

  Residents(double shareOfHeap) {
    allSlotsBytes = shareOfHeap * Runtime.getRuntime().maxMemory();
    SLOTS.incrementAndGet();
  }

  /** Null if the model is not in the heap. */
  Resident get(String name) {
    return leastRecentFirst.get(name);
  }

  void add(String name, Resident resident) {
    leastRecentFirst.put(name, resident);
    noteGrowth(resident, 0);
  }

  void noteGrowth(Resident resident, long rowBytes) {
    bytes -= resident.measuredBytes + resident.guessedBytes;
    resident.guessedBytes += GUESSED_BYTES_PER_ROW_BYTE * rowBytes;
    if (resident.guessedBytes >= resident.measuredBytes) {
      resident.measuredBytes = resident.model.heapBytes();
      resident.guessedBytes = 0;
    }
    bytes += resident.measuredBytes + resident.guessedBytes;
    while (bytes > allSlotsBytes / SLOTS.get() && leastRecentFirst.size() > 1) {
      drop(leastRecentFirst.keySet().iterator().next());
    }
  }

  /** Nothing need be saved: the keyed state has all that the model needs to come back. */
  void drop(String name) {
    Resident resident = leastRecentFirst.remove(name);
    bytes -= resident.measuredBytes + resident.guessedBytes;
  }

  @Override
  public void close() {
    SLOTS.decrementAndGet();
  }
}

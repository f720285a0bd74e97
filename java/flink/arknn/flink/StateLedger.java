package arknn.flink;

import arknn.bridge.events.Ledger;
import arknn.flink.Stored.Kind;
import java.time.Duration;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.util.FlinkRuntimeException;

/**
 * The current model's rows by id, in keyed state that Flink expires. An id needs only its latest
 * entry, since a waiting row hides a learned one and outlives it.
 */
final class StateLedger implements Ledger {
  private static final int ENTRIES_PER_CLOCK_READING = 1000;

  private final MapState<String, Stored> rows;
  private Stored change;

  StateLedger(RuntimeContext context, Duration wait) {
    var rowsById =
        new MapStateDescriptor<>("rows", StringSerializer.INSTANCE, new Stored.Serializer());
    rowsById.enableTimeToLive(
        StateTtlConfig.newBuilder(wait)
            .cleanupFullSnapshot()
            .cleanupInRocksdbCompactFilter(ENTRIES_PER_CLOCK_READING, Duration.ofDays(1))
            .build());
    rows = context.getMapState(rowsById);
  }

  /** What has been learned or forgotten since the last call, or null. */
  Stored takeChange() {
    Stored taken = change;
    change = null;
    return taken;
  }

  @Override
  public Entry waiting(String id, long sinceMillis) {
    return find(id, Kind.WAITING);
  }

  @Override
  public Entry learned(String id) {
    return find(id, Kind.LEARNED);
  }

  @Override
  public void addWaiting(String id, byte[] row, byte[] predictedTags, long nowMillis) {
    write(new Stored(Kind.WAITING, id, row, predictedTags));
  }

  @Override
  public void addLesson(String id, byte[] row, byte[] tags, double score) {
    change = new Stored(Kind.LEARNED, id, row, tags);
    write(change);
  }

  @Override
  public void remove(String id) {
    change = new Stored(Kind.FORGOTTEN, id, Stored.NONE, Stored.NONE);
    write(change);
  }

  private Entry find(String id, Kind kind) {
    try {
      Stored row = rows.get(id);
      return row == null || row.kind() != kind ? null : new Entry(row.body(), row.tags());
    } catch (Exception e) {
      throw new FlinkRuntimeException(e);
    }
  }

  private void write(Stored row) {
    try {
      if (row.kind() == Kind.FORGOTTEN) {
        rows.remove(row.id());
      } else {
        rows.put(row.id(), row);
      }
    } catch (Exception e) {
      throw new FlinkRuntimeException(e);
    }
  }
}

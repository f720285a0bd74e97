package arknn.drift;

import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.data.Shape;
import arknn.state.SeededRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Sources of one plan that take turns, each going on from where it stood. Without a timing, each is
 * used up and the next one follows. With one, the stream ends when the source that is due does.
 */
public final class Spliced implements RowStream {
  private final List<Source> sources;
  private final Timing timing;
  private final Random random;
  private final List<Change> changes = new ArrayList<>();
  private final List<String> carried = new ArrayList<>();
  private final int labelCount;
  private Schedule schedule;
  private long rows;

  public Spliced(List<RowStream> sources, Timing timing, long seed) {
    this.sources = sources.stream().map(Source::new).toList();
    this.timing = timing;
    labelCount = sources.get(sources.size() - 1).schema().labelCount();
    random = new SeededRandom(seed);
  }

  @Override
  public Row next() {
    if (schedule == null) {
      schedule = timing.schedule(() -> sources.stream().mapToLong(Source::length).sum());
      schedule = timing.namesChanges() ? schedule : endToEnd(schedule.fullWidth());
    }
    boolean begins = schedule.beginsChange(rows);
    Row row = schedule.lingers(rows, random) ? nextOf(source(-1)) : null;
    row = row != null ? row : nextOf(source(0));
    if (row == null && schedule.begun() == 0 && timing.namesChanges()) {
      throw schedule.neverBegun(rows);
    }
    if (row != null && begins) {
      Change.append(changes, rows, schedule.width());
    }
    rows++;
    return row;
  }

  /** Each source numbers the columns that it carries in its own way. */
  private Row nextOf(Source source) {
    Row row = source.next(rows, changes);
    if (row == null) {
      return null;
    }
    String[] cells = null;
    if (row.cells() != null) {
      List<String> own = source.stream().schema().carried();
      own.stream()
          .limit(row.cells().length)
          .filter(c -> !carried.contains(c))
          .forEach(carried::add);
      cells = carried.stream().map(c -> row.cell(own.indexOf(c))).toArray(String[]::new);
    }
    return new Row(row.features(), row.labels().widened(labelCount), row.weight(), cells);
  }

  /** A gradual change draws about half of its rows from the former source, so it begins early. */
  private Schedule endToEnd(long width) {
    long[] starts = new long[sources.size() - 1];
    long end = 0;
    for (int i = 0; i < starts.length; i++) {
      end += sources.get(i).length();
      starts[i] = Math.max(i == 0 ? 1 : starts[i - 1] + 1, end - width / 2);
    }
    return new Schedule(starts, 0, width);
  }

  private Source source(int turnsAhead) {
    return sources.get((int) ((schedule.begun() + turnsAhead) % sources.size()));
  }

  @Override
  public Schema schema() {
    Schema last = sources.get(sources.size() - 1).stream().schema();
    String name =
        sources.stream().map(s -> s.stream().schema().name()).collect(Collectors.joining(" then "));
    Schema.Growth growth = new Schema.Growth(Shape.of(last), last.declaredLabels(), carried);
    return new Schema(name, last.features(), last.labels(), last.classColumn(), growth);
  }

  @Override
  public List<Change> changes() {
    return changes;
  }

  @Override
  public double progress() {
    return sources.stream().mapToDouble(Source::progress).average().orElseThrow();
  }

  @Override
  public void close() {
    sources.forEach(source -> source.stream().close());
  }
}

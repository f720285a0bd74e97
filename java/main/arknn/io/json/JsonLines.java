package arknn.io.json;

import arknn.data.BadInputException;
import arknn.io.table.Cells;
import arknn.io.table.Records;
import arknn.io.table.Table;
import arknn.io.text.Input;
import arknn.io.text.Lines;
import java.util.Map;

/**
 * Streams JSON Lines. Each line is a record like any dict, so its keys and types need not be those
 * of the lines before it.
 */
public final class JsonLines implements Table {
  private final Lines lines;
  private final Records records;

  public JsonLines(Input input) {
    lines = Lines.lastPass(input);
    records = new Records(input.name, Cells.LINES);
  }

  @Override
  public String name() {
    return lines.input.stem();
  }

  @Override
  @SuppressWarnings("unchecked") // The keys of JSON are strings.
  public Cells next() {
    while (lines.next()) {
      if (lines.skipBlanks(lines.start) < lines.end) {
        if (!(parseLine() instanceof Map<?, ?> record)) {
          throw lines.error("each line must be one JSON object, not " + lines.rest(lines.start));
        }
        return records.whole((Map<String, ?>) record, lines.number);
      }
    }
    return null;
  }

  private Object parseLine() {
    try {
      return Json.parse(lines.bytes, lines.start, lines.end - lines.start);
    } catch (BadInputException e) {
      String line = lines.text(lines.start, lines.end).strip(); // Refuses another encoding.
      boolean spread = line.startsWith("[") || line.equals("{");
      throw lines.error(
          spread
              ? "this is JSON, but not JSON Lines, which has one object on each line"
              : e.getMessage());
    }
  }

  @Override
  public double progress() {
    return lines.progress();
  }

  @Override
  public void close() {
    lines.input.close();
  }
}

package arknn.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import arknn.bridge.Reading;
import arknn.data.BadInputException;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.io.arff.ArffWriter;
import arknn.io.plan.FirstPass;
import arknn.io.table.Table;
import arknn.io.text.Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A damaged file either gets one clear error, or gives rows that survive being written out. */
class ReaderFuzzTest {
  private static final int TRIALS = 1000;
  private static final String[] SPLINTERS =
      ("~,~;~\t~ ~\n"
           + "~\r"
           + "~'~\"~\\~{~}~%~#~?~:~|~[~]~-~.~e~0~7~\0~\u00ff~\u00c3\u00a9~@data~@attribute ~ date~"
           + " string~-C ~99999999999~1e999~NaN~qid:~3 9 4\n")
          .split("~");

  @ParameterizedTest
  @CsvSource({
    "windows_export.arff,",
    "quoted_names.arff, tests/cases/quoted_names.xml",
    "sparse_defaults.arff,",
    "labels_last.arff,",
    "string_id.arff, -3",
    "string_id.arff, class:last",
    "tickets.jsonl, tags",
    "row_without_labels.svm,"
  })
  void damagedFile(String name, String spec) throws IOException {
    String original = Files.readString(Path.of("tests", "cases", name), ISO_8859_1);
    Random random = new Random(name.hashCode());
    int refused = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      String text = damage(original, random);
      try {
        check(contents(name, text, spec));
      } catch (BadInputException e) {
        refused++;
        assertTrue(e.getMessage().startsWith("data"), e.getMessage());
        assertFalse(
            e.getMessage().contains("\n") || e.getMessage().length() > 1000, e.getMessage());
      } catch (RuntimeException e) {
        fail(text, e);
      }
    }
    assertTrue(refused > 0 && refused < TRIALS);
  }

  private static String damage(String original, Random random) {
    StringBuilder text = new StringBuilder(original);
    for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
      // Headers have the most to get wrong.
      int at = random.nextInt(random.nextBoolean() ? text.length() : Math.min(60, text.length()));
      int removed = random.nextInt(20) == 0 ? random.nextInt(text.length()) : random.nextInt(3);
      text.replace(at, at + removed, SPLINTERS[random.nextInt(SPLINTERS.length)]);
    }
    return text.toString();
  }

  private static void check(RowStream stream) {
    List<Row> rows = rowsOf(stream);
    if (stream.schema().featureCount() == 0 || stream.schema().labelCount() == 0) {
      return; // ARFF has no form for that.
    }
    ArffWriter writer = new ArffWriter(stream.schema());
    rows.forEach(writer);
    String written = new String(writer.take(), ISO_8859_1);
    try {
      RowStream copy = contents("copy.arff", written, null);
      assertEquals(stream.schema().labels(), copy.schema().labels(), written);
      assertEquals(
          rows.stream().map(Row::labels).toList(),
          rowsOf(copy).stream().map(Row::labels).toList(),
          written);
      if (stream.schema().carried().isEmpty()) {
        assertEquals(rows, rowsOf(contents("copy.arff", written, null)), written);
      }
    } catch (BadInputException e) {
      fail(written, e);
    }
  }

  private static RowStream contents(String name, String text, String spec) {
    Reading reading = new Reading(null, spec, true, null, true);
    Input input = Input.of("data", trickle(text));
    Table table =
        name.endsWith(".arff")
            ? reading.arff(input)
            : name.endsWith(".svm") ? reading.libsvm(input) : reading.jsonLines(input);
    FirstPass pass = reading.firstPass(table, null, true, Long.MAX_VALUE);
    Contents contents = new Contents(reading.plan(), pass);
    pass.advance(Long.MAX_VALUE);
    return contents;
  }

  private static List<Row> rowsOf(RowStream stream) {
    List<Row> rows = new ArrayList<>();
    for (Row row; (row = stream.next()) != null; ) {
      rows.add(row);
    }
    return rows;
  }

  /** Hands out a few bytes at a time, so that lines and line ends are cut in every place. */
  private static InputStream trickle(String bytes) {
    return new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)) {
      @Override
      public synchronized int read(byte[] target, int offset, int length) {
        return super.read(target, offset, Math.min(length, 7));
      }

      @Override
      public synchronized int available() {
        return 0;
      }
    };
  }
}

package arknn.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import arknn.data.Row;
import arknn.data.RowStream;
import arknn.io.arff.ArffWriter;
import com.yahoo.labs.samoa.instances.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import moa.streams.MekaArffFileStream;
import moa.streams.MultiTargetArffFileStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MekaArffFileStreamTest {
  @Test
  void givesWhatStockMoaReadsFromTheConvertedFile(@TempDir Path folder) throws IOException {
    Path original = Path.of("tests", "cases", "quoted_names.arff");
    Path converted = folder.resolve("converted.arff");
    try (RowStream rows = DataFiles.arff(original, null)) {
      ArffWriter writer = new ArffWriter(rows.schema());
      for (Row row; (row = rows.next()) != null; ) {
        writer.accept(row);
      }
      Files.write(converted, writer.take());
    }
    MekaArffFileStream ours = new MekaArffFileStream();
    ours.arffFileOption.setValue(original.toString());
    ours.prepareForUse();
    MultiTargetArffFileStream stock = new MultiTargetArffFileStream(converted.toString(), "3");
    int rows = 0;
    for (; ours.hasMoreInstances(); rows++) {
      Instance expected = stock.nextInstance().getData();
      Instance actual = ours.nextInstance().getData();
      assertEquals(3, actual.numOutputAttributes());
      for (int column = 0; column < expected.numAttributes(); column++) {
        assertEquals(expected.value(column), actual.value(column));
      }
    }
    assertEquals(14, rows);
    assertFalse(stock.hasMoreInstances());
    ours.restart();
    assertTrue(ours.hasMoreInstances());
  }

  @Test
  void progressFollowsTheRows(@TempDir Path folder) throws IOException {
    int rows = 50_000;
    String header = "@relation 'r: -C 1'\n@attribute y {0,1}\n@attribute x real\n@data\n";
    Path file = Files.writeString(folder.resolve("long.arff"), header + "1,0.25\n".repeat(rows));
    try (RowStream stream = DataFiles.arff(file, null)) {
      for (int row = 1; row <= rows; row++) {
        stream.next();
        assertEquals(row / (double) rows, stream.progress(), 0.001);
      }
      assertNull(stream.next());
    }
  }
}

package arknn.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import arknn.data.Schema;
import arknn.io.DataFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvReaderTest {
  @ParameterizedTest
  @CsvSource({"F,N", "t,y"})
  void twoLettersOfOneTruthAreCategories(String a, String b, @TempDir Path folder)
      throws IOException {
    String table = "x,range,state\n" + "1,%s,%s\n2,%2$s,%1$s\n".formatted(a, b).repeat(5);
    Path file = Files.writeString(folder.resolve("t.csv"), table);
    var pipe = new ByteArrayInputStream(table.getBytes(UTF_8));
    try (var fromFile = DataFiles.open(file, "state", null);
        var fromPipe = DataFiles.open("pipe", pipe, "state", null)) {
      for (Schema schema : List.of(fromFile.schema(), fromPipe.schema())) {
        assertEquals(List.of(a, b), schema.features().get(1).categories());
        assertEquals(List.of(a, b), schema.labels());
      }
    }
  }
}

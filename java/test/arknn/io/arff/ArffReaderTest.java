package arknn.io.arff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import arknn.bridge.Reading;
import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.io.text.Input;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArffReaderTest {
  private static final String HEADER =
      """
      @relation 'r: -C 2'
      @attribute y {0,1}
      @attribute inverted {1,0}
      @attribute word {plain,"it's"}
      @attribute x numeric
      @data
      """;

  private static RowStream open(String rows) {
    var bytes = new ByteArrayInputStream((HEADER + rows).getBytes(UTF_8));
    Reading reading = new Reading(null, null, true, new String[0], false);
    return reading.rows(reading.arff(Input.of("data", bytes)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{0 1,1 0,2 'it\\'s',3 7}",
        "{ 0 1, 1 0, 2 'it\\'s' , 3 7 }",
        "{2 'it\\'s',3 7,1 0,0 1}",
        "{1 0,3 7,2 'it\\'s',0 1}"
      })
  void sparseCellsMayComeInAnyOrder(String line) {
    RowStream rows = open(line + "\n{}\n");
    assertEquals(new Row(Features.of(1, 7), Labels.of(2, 0)), rows.next());
    assertEquals(new Row(Features.of(), Labels.of(2, 1)), rows.next());
    assertNull(rows.next());
  }

  @ParameterizedTest
  @ValueSource(strings = {"{3 1,3 1}", "{3 1,0 1,3 2}"})
  void aRepeatedIndexIsRefused(String line) {
    String message = assertThrows(BadInputException.class, open(line)::next).getMessage();
    assertEquals("data, line 7: the index 3 occurs twice", message);
  }
}

package arknn.state;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.nio.BufferUnderflowException;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1023, 1024, 2047, 8191, 20_001})
  void valuesCrossTheEndOfTheBufferAtAnyPlace(int length) {
    Random random = new Random(length);
    String text = "é".repeat(length) + "x";
    double[] doubles = random.doubles(length).toArray();
    int[] ints = random.ints(length).toArray();
    Archive saving = Archive.saving();
    saving.text(text);
    saving.doubles(doubles);
    saving.int64(-5);
    saving.ints(ints);
    byte[] bytes = saving.toBytes();

    Archive loading = Archive.loading(new ByteArrayInputStream(bytes), bytes.length, 2);
    assertEquals(text, loading.text(null));
    assertArrayEquals(doubles, loading.doubles(null));
    assertEquals(-5, loading.int64(0));
    assertArrayEquals(ints, loading.ints(null));
    assertThrows(BufferUnderflowException.class, () -> loading.integer(0));
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, 1, Integer.MAX_VALUE})
  void anImpossibleLengthIsRefusedBeforeItIsAllocated(int length) {
    Archive saving = Archive.saving();
    saving.integer(length);
    Archive loading = Archive.loading(saving.toBytes());
    assertThrows(BufferUnderflowException.class, () -> loading.doubles(null));
  }
}

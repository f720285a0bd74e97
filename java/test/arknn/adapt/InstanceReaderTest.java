package arknn.adapt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstanceImpl;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import moa.core.SerializeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstanceReaderTest {
  private final InstancesHeader header =
      Headers.of(
          new Schema(
              "s", List.of(Column.numeric("a"), Column.numeric("b")), List.of("y", "z"), null));
  private final Layout layout = Layout.of(header);
  private final InstanceReader reader = new InstanceReader(layout);
  private final Row row = new Row(Features.of(0, 7), Labels.of(2, 1), 3);
  private final Instance instance = new RowInstance(row, layout, header);

  @Test
  void copiesHoldTheSameRow() throws Exception {
    assertEquals(row, reader.row((Instance) SerializeUtils.copyObject(instance)));
    assertEquals(row, reader.row(instance.copy()));
    assertEquals(row, reader.row(instance));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInstanceThatChangesInPlaceIsReadAfresh(boolean labelsLast) {
    int width = 40;
    List<Column> columns =
        IntStream.range(0, width).mapToObj(i -> Column.numeric("x" + i)).toList();
    Schema schema = new Schema("s", columns, List.of("y", "z"), null);
    InstanceReader wide =
        new InstanceReader(
            Layout.of(labelsLast ? Headers.featuresFirst(schema) : Headers.of(schema)));
    int firstFeature = labelsLast ? 0 : 2;
    int firstLabel = labelsLast ? width : 0;
    double[] choices = {0, 0, 0, 1, 1, -2.5, Double.NaN};
    double[] cells = new double[width + 2];
    Instance dense = new InstanceImpl(1, cells);
    Random random = new Random(1);
    for (int step = 0; step < 5000; step++) {
      // A missing value hides a stale answer, as it never equals itself: keep it rare.
      int feature = random.nextInt(width);
      cells[firstFeature + feature] = choices[random.nextInt(feature == 0 ? 7 : 6)];
      int label = random.nextInt(2);
      cells[firstLabel + label] = 1;
      cells[firstLabel + 1 - label] = 0;
      double[] x = Arrays.copyOfRange(cells, firstFeature, firstFeature + width);
      Row expected = new Row(Features.of(x), Labels.of(2, label));
      assertEquals(expected, wide.row(random.nextBoolean() ? dense : sparse(cells)));
    }
  }

  private static Instance sparse(double[] cells) {
    int[] stored = IntStream.range(0, cells.length).filter(i -> cells[i] != 0).toArray();
    double[] values = Arrays.stream(stored).mapToDouble(i -> cells[i]).toArray();
    return new InstanceImpl(1, values, stored, cells.length);
  }

  @Test
  void aRefusedInstanceLeavesNoTrace() {
    reader.features(sparse(new double[] {0, 0, 1, 0}));
    Instance unsorted = new InstanceImpl(1, new double[] {5, 1}, new int[] {2, 0}, 4);
    assertThrows(BadInputException.class, () -> reader.features(unsorted));
    assertEquals(Features.of(5), reader.features(sparse(new double[] {0, 0, 5, 0})));
  }

  @Test
  void changesByMoasFiltersAndEnsemblesAreSeen() {
    instance.setWeight(2);
    assertEquals(2, reader.row(instance).weight());
    instance.setValue(2, 5);
    instance.setClassValue(0, 1);
    assertEquals(new Row(Features.of(5, 7), Labels.of(2, 0, 1), 2), reader.row(instance));
  }
}

package moa.evaluation;

import static moa.evaluation.PrequentialMultiLabelPerformanceEvaluator.GUI_PROPERTY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import arknn.adapt.Headers;
import arknn.adapt.Layout;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import com.yahoo.labs.samoa.instances.MultiLabelPrediction;
import com.yahoo.labs.samoa.instances.Prediction;
import java.util.List;
import moa.core.InstanceExample;
import moa.core.Measurement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PrequentialMultiLabelPerformanceEvaluatorTest {
  /** Of four labels, the row has the first two, and only the first is predicted. */
  private static Measurement[] columnsAfterOneRow() {
    List<String> labels = List.of("a", "b", "c", "d");
    InstancesHeader header =
        Headers.of(new Schema("s", List.of(Schema.Column.numeric("x")), labels, null));
    Row row = new Row(Features.of(1), Labels.of(4, 0, 1));
    Prediction prediction = new MultiLabelPrediction(4);
    prediction.setVotes(0, new double[] {0, 1});
    var evaluator = new PrequentialMultiLabelPerformanceEvaluator();
    evaluator.addResult(new InstanceExample(Layout.of(header).instance(row, header)), prediction);
    return evaluator.getPerformanceMeasurements();
  }

  @AfterEach
  void leaveTheGui() {
    System.clearProperty(GUI_PROPERTY);
  }

  @Test
  void theColumnsAreTheAuthors() {
    Measurement[] columns = columnsAfterOneRow();
    assertEquals(12, columns.length);
    assertEquals("Hamming Score", columns[1].getName());
    assertEquals(0.75, columns[1].getValue());
  }

  @Test
  void theGuiPlotsTheAccuracyAndNoKappa() {
    System.setProperty(GUI_PROPERTY, "true");
    Measurement[] columns = columnsAfterOneRow();
    assertEquals("Example-Based Accuracy", columns[1].getName());
    assertEquals(0.5, columns[1].getValue());
    assertEquals(
        Double.NaN,
        Measurement.getMeasurementNamed("Kappa Statistic (percent)", columns).getValue());
  }
}

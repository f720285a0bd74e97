package moa.evaluation;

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
import java.util.concurrent.FutureTask;
import javax.swing.SwingUtilities;
import moa.core.InstanceExample;
import moa.core.Measurement;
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

  @Test
  void theColumnsAreTheAuthors() {
    Measurement[] columns = columnsAfterOneRow();
    assertEquals(12, columns.length);
    assertEquals("Hamming Score", columns[1].getName());
    assertEquals(0.75, columns[1].getValue());
  }

  @Test
  void theGuiPlotsTheAccuracyInPercentAndNoKappa() throws Exception {
    FutureTask<Measurement[]> inGui = new FutureTask<>(() -> columnsAfterOneRow());
    System.setProperty("java.awt.headless", "true");
    SwingUtilities.invokeLater(inGui);
    Measurement[] columns = inGui.get();
    assertEquals(
        50,
        Measurement.getMeasurementNamed("classifications correct (percent)", columns).getValue());
    assertEquals(
        Double.NaN,
        Measurement.getMeasurementNamed("Kappa Statistic (percent)", columns).getValue());
  }
}

package arknn.adapt;

import arknn.data.Forecast;
import arknn.metrics.Scoreboard;
import arknn.metrics.View;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import com.yahoo.labs.samoa.instances.Prediction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import moa.core.Example;
import moa.core.Measurement;
import moa.core.ObjectRepository;
import moa.evaluation.MultiTargetPerformanceEvaluator;
import moa.options.AbstractOptionHandler;
import moa.tasks.TaskMonitor;

/** The base of our multi-label MOA evaluators: a subclass picks the view and names the columns. */
public abstract class CoreEvaluator extends AbstractOptionHandler
    implements MultiTargetPerformanceEvaluator {
  private static final long serialVersionUID = 1L;

  // Asking AWT itself would load it, and open the display.
  private final boolean madeByGui = Thread.currentThread().getName().startsWith("AWT-EventQueue");

  // A copy starts empty: MOA copies an evaluator only as a pattern for new ones.
  private transient Layout layout;
  private transient InstanceReader reader;
  private transient Forecast forecast;
  private transient Scoreboard board;
  private transient View view;

  protected abstract View addView(Scoreboard board);

  /** The values to report under each column's name, in order. */
  protected abstract Map<String, Double> columns(Map<String, Double> metrics);

  @Override
  protected void prepareForUseImpl(TaskMonitor monitor, ObjectRepository repository) {
    reset();
  }

  @Override
  public void reset() {
    view = null;
  }

  @Override
  public void addResult(Example<Instance> example, Prediction prediction) {
    Instance instance = example.getData();
    if (view == null) {
      layout = new Layout((InstancesHeader) instance.dataset(), true);
      reader = new InstanceReader(layout);
      forecast = new Forecast(layout.labelCount());
      board = new Scoreboard(layout.labelCount(), true);
      view = addView(board);
    }
    ForecastPrediction.read(prediction, layout, forecast);
    board.score(reader.labels(instance), forecast);
  }

  @Override
  public void addResult(Example<Instance> example, double[] classVotes) {
    throw new UnsupportedOperationException(
        "it gives its evaluator the votes for only one label; use EvaluatePrequentialMultiLabel");
  }

  /** Every metric by its name, in the scoreboard's order; NaN before the first row. */
  private Map<String, Double> metrics() {
    return (view == null ? new Scoreboard(1, true).addCumulative() : view).byName();
  }

  /**
   * The columns that MOA's GUI plots, which it otherwise picks by position. It rounds the top of
   * its axis up to two digits without rescaling the curve, so fractions would be misread by a
   * tenth, and it marks an axis that reaches 100 as 10. Labelsets have no kappa.
   */
  private static Map<String, Double> forPlotting(double accuracy) {
    Map<String, Double> columns = new LinkedHashMap<>();
    columns.put("classifications correct (percent)", Math.min(99.99, 100 * accuracy));
    columns.put("Kappa Statistic (percent)", Double.NaN);
    columns.put("Kappa Temporal Statistic (percent)", Double.NaN);
    return columns;
  }

  @Override
  public final Measurement[] getPerformanceMeasurements() {
    Map<String, Double> metrics = metrics();
    Map<String, Double> columns = new LinkedHashMap<>(columns(metrics));
    if (madeByGui) {
      columns.putAll(forPlotting(metrics.get("accuracy")));
    }
    List<Measurement> measurements = new ArrayList<>();
    columns.forEach((name, value) -> measurements.add(new Measurement(name, value)));
    return measurements.toArray(new Measurement[0]);
  }

  @Override
  public void getDescription(StringBuilder out, int indent) {
    Measurement.getMeasurementsDescription(getPerformanceMeasurements(), out, indent);
  }
}

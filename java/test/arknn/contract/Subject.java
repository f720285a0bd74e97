package arknn.contract;

import arknn.adapt.Headers;
import arknn.adapt.Layout;
import arknn.adapt.LearnerFactory;
import arknn.bridge.Catalog;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.Option;
import com.yahoo.labs.samoa.instances.Attribute;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstanceImpl;
import com.yahoo.labs.samoa.instances.Instances;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import com.yahoo.labs.samoa.instances.Prediction;
import com.yahoo.labs.samoa.instances.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import moa.classifiers.Classifier;
import moa.classifiers.MultiLabelLearner;
import moa.options.ClassOption;
import moa.options.OptionHandler;

/** A learner under test, with a small stream of its kind. */
final class Subject {
  /**
   * Options by their flag: windows, least sizes and buffers so small that short streams fill them.
   */
  private static final Map<Character, Integer> SMALL = Map.of('w', 40, 'm', 5, 'i', 60, 'y', 50);

  private final String name;
  private final boolean multiLabel;
  private final Map<Character, Integer> options;
  private final int width;
  private final int labelCount;
  private final Schema schema;
  private InstancesHeader header;

  Subject(String name) {
    this(name, SMALL, 12, 4);
  }

  private Subject(String name, Map<Character, Integer> options, int width, int labelCount) {
    this.name = name;
    this.multiLabel = Catalog.create(name) instanceof MultiLabelLearner;
    this.options = options;
    this.width = width;
    this.labelCount = labelCount;
    schema =
        new Schema(
            "contract",
            IntStream.range(0, width).mapToObj(i -> Schema.Column.numeric("x" + i)).toList(),
            IntStream.range(0, labelCount).mapToObj(i -> "y" + i).toList(),
            multiLabel ? null : "class");
    header = Headers.of(schema);
  }

  Subject withFewestLabels() {
    return new Subject(name, options, width, multiLabel ? 1 : 2);
  }

  Subject withHugeK() {
    return new Subject(name, Map.of('w', 6, 'm', 2, 'i', 10, 'k', 50, 'n', 50), width, labelCount);
  }

  Subject atDefaultsOnWiderRows() {
    return new Subject(name, Map.of(), 60, labelCount);
  }

  /** With windows of a few hundred rows, so that accuracy means something. */
  Subject middling(int featureCount) {
    return new Subject(
        name, Map.of('w', 200, 'i', 200, 'y', 200, 's', 3), featureCount, multiLabel ? 2 : 4);
  }

  boolean isMultiLabel() {
    return multiLabel;
  }

  Subject smallest() {
    return new Subject(name, Map.of('w', 8, 'm', 2, 'i', 20, 's', 2, 'k', 3, 'd', 2), 4, 2);
  }

  Subject withLabelsAtTheOtherEnd() {
    List<Attribute> columns = new ArrayList<>();
    IntStream.range(0, header.numAttributes()).forEach(i -> columns.add(header.attribute(i)));
    Collections.rotate(columns, multiLabel ? -labelCount : 1);
    Subject mirrored = new Subject(name, options, width, labelCount);
    mirrored.header = new InstancesHeader(new Instances("mirrored", columns, 0));
    if (multiLabel) {
      mirrored.header.setRangeOutputIndices(new Range((width + 1) + "-" + (width + labelCount)));
    } else {
      mirrored.header.setClassIndex(0);
    }
    return mirrored;
  }

  Classifier classifier() {
    Classifier classifier = Catalog.create(name);
    shrink(classifier);
    classifier.resetLearning();
    classifier.setModelContext(header);
    return classifier;
  }

  private void shrink(OptionHandler handler) {
    for (Option option : handler.getOptions().getOptionArray()) {
      if (option instanceof IntOption number && options.containsKey(option.getCLIChar())) {
        number.setValue(options.get(option.getCLIChar()));
      } else if (option instanceof ClassOption nested
          && nested.getPreMaterializedObject() instanceof OptionHandler inner) {
        shrink(inner);
      }
    }
  }

  Shape shape() {
    return Shape.of(schema);
  }

  OwnLearner learner() {
    return learner(shape());
  }

  OwnLearner learner(Shape shape) {
    return ((LearnerFactory) classifier()).newLearner(shape);
  }

  /** Drifting rows with zeros, ties, negative and missing values, and empty or missing labels. */
  List<Row> rows(int count) {
    Random random = new Random(11);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      double[] x = new double[width];
      for (int j = 0; j < width && i % 17 != 0; j++) {
        double value = j % 3 == 0 ? random.nextGaussian() : j % 3 == 1 ? random.nextDouble() : 1;
        x[j] = random.nextInt(3) == 0 ? 0 : random.nextInt(60) == 0 ? Double.NaN : value;
      }
      int turn = i / 150;
      Labels.Builder y = new Labels.Builder(labelCount);
      for (int label = 0; multiLabel && label < labelCount; label++) {
        y.set(
            label, random.nextInt(25) == 0 ? Double.NaN : x[(label + turn) % width] > 0.4 ? 1 : 0);
      }
      if (!multiLabel) {
        y.set(((x[0] > 0 ? 1 : 0) + (x[1] > 0.4 ? 2 : 0) + turn) % labelCount, 1);
      }
      rows.add(new Row(Features.of(x), i % 41 == 40 ? Labels.unknown(labelCount) : y.build()));
    }
    return rows;
  }

  Instance instance(Row row) {
    return Layout.of(header).instance(row, header);
  }

  List<Instance> instances(List<Row> rows) {
    return rows.stream().map(this::instance).toList();
  }

  static Instance sparse(Instance dense) {
    int[] stored = IntStream.range(0, dense.numValues()).filter(i -> dense.value(i) != 0).toArray();
    double[] values = Arrays.stream(stored).mapToDouble(dense::value).toArray();
    Instance sparse = new InstanceImpl(dense.weight(), values, stored, dense.numAttributes());
    sparse.setDataset(dense.dataset());
    return sparse;
  }

  double[] votes(Classifier classifier, Instance instance) {
    if (!multiLabel) {
      return classifier.getVotesForInstance(instance);
    }
    Prediction prediction = classifier.getPredictionForInstance(instance);
    return IntStream.range(0, 2 * labelCount)
        .mapToDouble(i -> prediction.getVote(i / 2, i % 2))
        .toArray();
  }

  /** Tests then trains on each row, and returns the votes. */
  List<List<Double>> run(Classifier classifier, List<Instance> rows) {
    List<List<Double>> answers = new ArrayList<>();
    for (Instance row : rows) {
      answers.add(boxed(votes(classifier, row)));
      classifier.trainOnInstance(row);
    }
    return answers;
  }

  List<String> answer(OwnLearner learner, Row row) {
    Forecast forecast = new Forecast(labelCount);
    learner.predict(row.features(), forecast);
    return IntStream.range(0, labelCount)
        .mapToObj(label -> forecast.score(label) + " " + forecast.predicts(label))
        .toList();
  }

  static List<Double> boxed(double[] values) {
    return Arrays.stream(values).boxed().toList();
  }

  @Override
  public String toString() {
    return name;
  }
}

package arknn.adapt;

import arknn.data.BadInputException;
import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import com.yahoo.labs.samoa.instances.Attribute;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstanceImpl;
import com.yahoo.labs.samoa.instances.InstanceInformation;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where features and labels lie in a MOA header. It lays rows out so, and {@link InstanceReader}
 * does the reverse. It keeps no header, which can be larger than a model.
 */
public final class Layout implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern MEKA_LABELS = Pattern.compile("[ :](-C +(?!-1\\b)-?\\d+)");

  final int width;
  final boolean multiLabel;
  final int firstOutput;
  final int outputs;
  private final int labelCount;
  final long[] inverted; // Labels declared {1,0}: their index 0 means present.

  /** Reads a header as multi-label or as single-label data, or says why it is not. */
  public Layout(InstancesHeader header, boolean multiLabel) {
    InstanceInformation information = header.getInstanceInformation();
    this.width = header.numAttributes();
    this.multiLabel = multiLabel;
    this.firstOutput = information.outputAttributeIndex(0);
    this.outputs = information.numOutputAttributes();
    if (outputs < 1 || firstOutput + outputs > header.numAttributes()) {
      throw new BadInputException(
          "the stream has %d columns, which cannot hold %d labels from column %d on"
              .formatted(header.numAttributes(), outputs, firstOutput + 1));
    }
    Attribute first = header.attribute(firstOutput);
    if (!multiLabel && outputs > 1) {
      throw new BadInputException(
          "a single-label learner needs one class column, but the stream has %d labels"
              .formatted(outputs));
    }
    if (!multiLabel && !first.isNominal()) {
      throw new BadInputException("the class '%s' is not nominal".formatted(first.name()));
    }
    if (multiLabel && firstOutput == width - 1) {
      refuseMekaFile(header.getRelationName());
    }
    this.labelCount = multiLabel ? outputs : first.numValues();
    this.inverted = new long[Bits.words(labelCount)];
    for (int label = 0; multiLabel && label < outputs; label++) {
      Bits.set(inverted, label, listsPresentFirst(header.attribute(firstOutput + label)));
    }
  }

  /** Takes the header's word for the kind of data. */
  public static Layout of(InstancesHeader header) {
    return new Layout(header, header.classIndex() == Integer.MAX_VALUE);
  }

  /**
   * MOA's readers ignore MEKA's -C and fall back on the last column, MultilabelArffFileStream even
   * if it is given -l. The scores would be those of predicting one feature from the labels.
   */
  private static void refuseMekaFile(String relation) {
    Matcher labels = MEKA_LABELS.matcher(relation);
    if (labels.find()) {
      throw new BadInputException(
          "the file's header has %s, but the stream takes only its last column as a label;"
                  .formatted(labels.group(1))
              + " read it with MekaArffFileStream");
    }
  }

  private static boolean listsPresentFirst(Attribute label) {
    if (!label.isNominal() || label.numValues() == 0) {
      return false;
    }
    if (label.numValues() > 2) {
      throw new BadInputException(
          "label '%s' has the values %s, but a label must be binary"
              .formatted(label.name(), label.getAttributeValues()));
    }
    return Labels.meansPresent(label.value(0));
  }

  public int labelCount() {
    return labelCount;
  }

  public Schema schema(InstancesHeader header) {
    List<Column> columns = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (int i = 0; i < header.numAttributes(); i++) {
      Attribute attribute = header.attribute(i);
      List<String> categories = attribute.isNominal() ? attribute.getAttributeValues() : List.of();
      if (i < firstOutput || i >= firstOutput + outputs) {
        columns.add(new Column(attribute.name(), categories));
      } else {
        labels.addAll(multiLabel ? List.of(attribute.name()) : categories);
      }
    }
    String classColumn = multiLabel ? null : header.attribute(firstOutput).name();
    return new Schema(header.getRelationName(), columns, labels, classColumn);
  }

  /** Whether MOA's value 0, and so its vote 0, means that the label is present. */
  boolean isInverted(int label) {
    return Bits.get(inverted, label);
  }

  /** A dense instance, which all of MOA's learners read correctly. It shares the header. */
  public Instance instance(Row row, InstancesHeader header) {
    Instance instance = new InstanceImpl(row.weight(), values(row));
    instance.setDataset(header);
    return instance;
  }

  double[] values(Row row) {
    double[] values = new double[width];
    Features x = row.features();
    for (int p = 0; p < x.size(); p++) {
      values[column(x.index(p))] = x.value(p);
    }
    for (int feature : x.missing()) {
      values[column(feature)] = Double.NaN;
    }
    Labels y = row.labels();
    if (multiLabel) {
      for (int label = 0; label < outputs; label++) {
        values[firstOutput + label] = isInverted(label) ? 1 - y.value(label) : y.value(label);
      }
    } else {
      values[firstOutput] = y.first() < 0 ? Double.NaN : y.first();
    }
    return values;
  }

  boolean matches(Layout other) {
    return width == other.width
        && firstOutput == other.firstOutput
        && outputs == other.outputs
        && multiLabel == other.multiLabel
        && Arrays.equals(inverted, other.inverted);
  }

  private int column(int feature) {
    return feature < firstOutput ? feature : feature + outputs;
  }
}

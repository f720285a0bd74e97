package arknn.adapt.stock;

import arknn.data.Labels;
import com.yahoo.labs.samoa.instances.Attribute;
import com.yahoo.labs.samoa.instances.InstanceImpl;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import com.yahoo.labs.samoa.instances.MultiLabelInstance;

/** Fills in missing values for those of MOA's learners that one would ruin. */
public final class MissingValues {
  private MissingValues() {}

  /** A dense copy in which a missing feature is 0. As NaN it spoils a perceptron for good. */
  public static MultiLabelInstance featuresAsZero(MultiLabelInstance instance) {
    InstancesHeader header = (InstancesHeader) instance.dataset();
    double[] values = instance.toDoubleArray();
    for (int feature = 0; feature < header.numInputAttributes(); feature++) {
      int column = header.getInstanceInformation().inputAttributeIndex(feature);
      values[column] = Double.isFinite(values[column]) ? values[column] : 0;
    }
    InstanceImpl filled = new InstanceImpl(instance.weight(), values);
    filled.setDataset(header);
    return filled;
  }

  /** The same, and a missing label is absent. */
  public static MultiLabelInstance allAsZero(MultiLabelInstance instance) {
    MultiLabelInstance filled = featuresAsZero(instance);
    for (int label = 0; label < filled.numOutputAttributes(); label++) {
      if (Double.isNaN(filled.valueOutputAttribute(label))) {
        Attribute column = filled.outputAttribute(label);
        boolean presentFirst = column.isNominal() && Labels.meansPresent(column.value(0));
        filled.setClassValue(label, presentFirst ? 1 : 0);
      }
    }
    return filled;
  }
}

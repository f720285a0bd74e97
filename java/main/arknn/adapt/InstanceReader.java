package arknn.adapt;

import arknn.data.BadInputException;
import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import com.yahoo.labs.samoa.instances.Instance;
import java.util.Arrays;

/**
 * Turns MOA's instances into rows. An instance comes twice, to be predicted and to be learned, and
 * may change in between. So its values are always read, but make new features only if they differ.
 */
final class InstanceReader {
  private final Layout layout;

  // The features that were read last, and their non-zero values as the instance had them.
  private Features last;
  private int[] indices = new int[16];
  private double[] values = new double[16];
  private int size;

  InstanceReader(Layout layout) {
    this.layout = layout;
  }

  Row row(Instance instance) {
    return new Row(features(instance), labels(instance), instance.weight());
  }

  /** Uses no label. */
  Features features(Instance instance) {
    Row ready = RowInstance.rowOf(instance, layout);
    if (ready != null) {
      return ready.features();
    }
    Features before = last;
    last = null; // A bad instance leaves the arrays half written.
    last = takeValues(instance) || before == null ? Features.of(indices, values, size) : before;
    return last;
  }

  /** Returns whether they differ from those taken before. */
  private boolean takeValues(Instance instance) {
    int firstLabel = layout.firstOutput;
    int outputs = layout.outputs;
    boolean changed = false;
    int count = 0;
    int previous = -1;
    for (int p = 0, stored = instance.numValues(); p < stored; p++) {
      int column = instance.index(p);
      if (column <= previous || column >= layout.width) {
        throw new BadInputException(
            "a row has index %d after %d: indices must ascend and stay below %d"
                .formatted(column, previous, layout.width));
      }
      previous = column;
      double value = instance.valueSparse(p);
      if (value == 0 || (column >= firstLabel && column < firstLabel + outputs)) {
        continue;
      }
      if (count == indices.length) {
        indices = Arrays.copyOf(indices, 2 * count);
        values = Arrays.copyOf(values, 2 * count);
      }
      int feature = column < firstLabel ? column : column - outputs;
      if (changed || indices[count] != feature || values[count] != value) {
        changed = true;
        indices[count] = feature;
        values[count] = value;
      }
      count++;
    }
    changed |= count != size;
    size = count;
    return changed;
  }

  Labels labels(Instance instance) {
    Row ready = RowInstance.rowOf(instance, layout);
    if (ready != null) {
      return ready.labels();
    }
    return layout.multiLabel ? labelset(instance) : classOf(instance.value(layout.firstOutput));
  }

  private Labels classOf(double index) {
    int count = layout.labelCount();
    if (index < 0 || index >= count) {
      throw new BadInputException("a row has a class that the header does not declare");
    }
    return Double.isNaN(index) ? Labels.unknown(count) : Labels.of(count, (int) index);
  }

  private Labels labelset(Instance instance) {
    Labels.Builder labels = new Labels.Builder(layout.outputs);
    long[] inverted = layout.inverted;
    for (int label = Bits.next(inverted, 0); label >= 0; label = Bits.next(inverted, label + 1)) {
      labels.set(label, 1);
    }
    int stored = instance.numValues();
    // The first label stands at most as many places early as the row leaves out columns.
    for (int p = Math.max(0, layout.firstOutput - (layout.width - stored)); p < stored; p++) {
      int label = instance.index(p) - layout.firstOutput;
      if (label >= layout.outputs) {
        break;
      }
      double value = instance.valueSparse(p);
      if (label >= 0 && value != 0) {
        if (value != 1 && !Double.isNaN(value)) {
          throw new BadInputException(
              "a row has a value other than 0 or 1 for label '%s'"
                  .formatted(instance.attribute(layout.firstOutput + label).name()));
        }
        labels.set(label, layout.isInverted(label) ? 1 - value : value);
      }
    }
    return labels.build();
  }
}

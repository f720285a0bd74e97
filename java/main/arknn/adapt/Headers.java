package arknn.adapt;

import arknn.data.Schema;
import arknn.data.Schema.Column;
import com.yahoo.labs.samoa.instances.Attribute;
import com.yahoo.labs.samoa.instances.Instances;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import com.yahoo.labs.samoa.instances.Range;
import java.util.ArrayList;
import java.util.List;

/** Makes MOA headers. */
public final class Headers {
  private Headers() {}

  /** Labels come first, as MEKA has them; a class comes last, as MOA has it. */
  public static InstancesHeader of(Schema schema) {
    return withTargetsAt(schema.isMultiLabel() ? 0 : schema.featureCount(), schema);
  }

  /** The labels or the class come last, so that a feature's number is also its column's. */
  public static InstancesHeader featuresFirst(Schema schema) {
    return withTargetsAt(schema.featureCount(), schema);
  }

  private static InstancesHeader withTargetsAt(int first, Schema schema) {
    List<Attribute> attributes = new ArrayList<>();
    for (Column column : schema.features()) {
      String name = column.name();
      attributes.add(column.isNominal() ? nominal(name, column.categories()) : new Attribute(name));
    }
    attributes.addAll(first, targets(schema));
    InstancesHeader header = new InstancesHeader(new Instances(schema.name(), attributes, 0));
    if (schema.isMultiLabel()) {
      header.setRangeOutputIndices(new Range((first + 1) + "-" + (first + schema.labelCount())));
    } else {
      header.setClassIndex(first);
    }
    return header;
  }

  private static List<Attribute> targets(Schema schema) {
    return schema.isMultiLabel()
        ? schema.labels().stream().map(name -> nominal(name, List.of("0", "1"))).toList()
        : List.of(nominal(schema.classColumn(), schema.labels()));
  }

  private static Attribute nominal(String name, List<String> values) {
    return new Attribute(name, new ArrayList<>(values));
  }
}

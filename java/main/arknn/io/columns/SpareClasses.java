package arknn.io.columns;

import arknn.data.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A model whose stream shows its classes only as it goes starts with stand-ins for them. */
public final class SpareClasses {
  private static final int COUNT = 256;

  private SpareClasses() {}

  public static List<String> all() {
    return IntStream.range(0, COUNT).mapToObj(SpareClasses::standIn).toList();
  }

  /** The schema's labels or classes, without the spare ones. */
  public static List<String> without(Schema schema) {
    int count = schema.labelCount();
    while (count > 0 && schema.labels().get(count - 1).equals(standIn(count - 1))) {
      count--;
    }
    return schema.labels().subList(0, count);
  }

  /** The schema with these names for its first spare classes. */
  public static Schema named(Schema schema, List<String> names) {
    List<String> labels = new ArrayList<>(without(schema));
    labels.addAll(names);
    labels.addAll(schema.labels().subList(labels.size(), schema.labelCount()));
    return new Schema(schema.name(), schema.features(), labels, schema.classColumn());
  }

  private static String standIn(int index) {
    return "(spare class " + index + ")";
  }
}

package arknn.io.plan;

import arknn.data.Schema;
import arknn.data.Shape;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;

/** A plan as a schema whose lists grow with it, and make their names only when asked. */
final class LiveSchema {
  private LiveSchema() {}

  static Schema of(
      Plan plan, Shape shape, IntSupplier labelCount, String name, List<String> carried) {
    String classColumn =
        !plan.isSingleLabel() ? null : plan.outputs.column == null ? "class" : plan.outputs.column;
    return new Schema(
        name,
        view(shape::featureCount, feature -> column(plan, feature)),
        view(labelCount, plan::label),
        classColumn,
        new Schema.Growth(shape, plan.outputs.declared, carried));
  }

  private static Schema.Column column(Plan plan, int feature) {
    if (feature < plan.unnamed.size()) {
      return Schema.Column.numeric(plan.unnamed.get(feature));
    }
    Field field = plan.fields.get(plan.terms.fieldOf(feature));
    boolean declared = plan.terms.roleOf(feature) == Terms.Role.DECLARED_CATEGORY;
    return new Schema.Column(
        plan.terms.name(feature, field),
        declared ? field.categories.list() : List.of(),
        field.name);
  }

  private static <T> List<T> view(IntSupplier size, IntFunction<T> item) {
    return new AbstractList<>() {
      @Override
      public T get(int index) {
        return item.apply(Objects.checkIndex(index, size()));
      }

      @Override
      public int size() {
        return size.getAsInt();
      }
    };
  }
}

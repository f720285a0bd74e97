package arknn.io.arff;

import arknn.io.columns.LabelSpec;
import arknn.io.columns.MulanXml;
import arknn.io.columns.Targets;
import arknn.io.plan.Plan;
import arknn.io.table.Column;
import arknn.io.text.Input;
import java.util.ArrayList;
import java.util.List;

/** Works out an ARFF file's labels, or its class, from what the user and the file say. */
final class ArffTargets {
  private static final String FILTER = "-weka.filters.";

  private ArffTargets() {}

  /** The user's SPEC may be null. */
  static Targets find(Input input, ArffHeader header, String spec, Plan plan) {
    List<Column> attributes = header.attributes;
    List<String> names = new ArrayList<>();
    for (Column attribute : attributes) {
      names.add(attribute.name());
    }
    LabelSpec columns = new LabelSpec(input.name, names);
    Targets targets = spec != null ? columns.parse(spec) : plan.targetsAmong(columns);
    // A file whose labels were cut out may still have its -C.
    if (targets.columns().length == 0 && attributes.size() > plan.fieldCount()) {
      targets = declared(input, header.relation, columns);
    }
    if (targets == null && plan.hasTask()) {
      return Targets.NONE;
    }
    if (targets == null && !endsInClass(attributes)) {
      throw columns.ask();
    }
    if (targets == null) {
      return Targets.of(names.size() - 1).as(Targets.Kind.CLASS);
    }
    Column only =
        targets.kind() == Targets.Kind.UNDECIDED ? attributes.get(targets.columns()[0]) : null;
    if (only == null || only.type() == Column.Type.ANY) {
      return targets;
    }
    boolean isClass = only.type() == Column.Type.NOMINAL && !only.isBoolean();
    return targets.as(isClass ? Targets.Kind.CLASS : Targets.Kind.LABELS);
  }

  /** MULAN's XML wins over MEKA's -C: it names the labels, so it cannot go out of date unseen. */
  private static Targets declared(Input input, String relation, LabelSpec columns) {
    Targets named = MulanXml.beside(input.file(), columns);
    int option = option(relation);
    if (named != null || option < 0 || columnsMoved(relation.substring(option))) {
      return named;
    }
    String rest = relation.substring(option + 2).strip();
    int end = rest.startsWith("-") ? 1 : 0;
    while (end < rest.length() && Character.isDigit(rest.charAt(end))) {
      end++;
    }
    String count = rest.substring(0, end);
    if (!LabelSpec.isCount(count)) {
      return null;
    }
    Targets block = columns.block(Integer.parseInt(count), "the header's -C " + count);
    // The last column alone is what Weka and MOA call the class.
    return count.equals("-1") ? block.as(Targets.Kind.CLASS) : block;
  }

  /** Where MEKA's -C stands in the relation's name, or -1. */
  private static int option(String relation) {
    for (int at = relation.indexOf("-C"); at >= 0; at = relation.indexOf("-C", at + 1)) {
      if (at == 0 || " \t:".indexOf(relation.charAt(at - 1)) >= 0) {
        return at;
      }
    }
    return -1;
  }

  /** Weka appends each filter that it applies to the relation's name, and leaves -C as it was. */
  private static boolean columnsMoved(String history) {
    return history.contains(FILTER)
        && (history.contains(".attribute.Remove")
            || history.contains(".attribute.Reorder")
            || history.contains(".attribute.Add"));
  }

  /**
   * MOA's convention, that a nominal last column is the class, holds unless the file begins or ends
   * with two yes/no columns, as multi-label files do. Even then it holds for a column that is
   * called "class" or, as some of MOA's generators leave it, has no name.
   */
  private static boolean endsInClass(List<Column> attributes) {
    int last = attributes.size() - 1;
    Column candidate = attributes.get(last);
    if (last == 0 || candidate.type() != Column.Type.NOMINAL) {
      return false;
    }
    return candidate.name().isEmpty()
        || candidate.name().equalsIgnoreCase("class")
        || !(isBooleanPair(attributes, 0) || isBooleanPair(attributes, last - 1));
  }

  private static boolean isBooleanPair(List<Column> attributes, int first) {
    return attributes.get(first).isBoolean() && attributes.get(first + 1).isBoolean();
  }

  /** The relation's name without MEKA's options and Weka's history. */
  static String dataName(String relation) {
    int end = option(relation) >= 0 ? option(relation) : relation.length();
    int filter = relation.indexOf(FILTER);
    String name = relation.substring(0, filter >= 0 ? Math.min(filter, end) : end).strip();
    return name.endsWith(":") ? name.substring(0, name.length() - 1) : name;
  }
}

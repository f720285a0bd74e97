package arknn.io.plan;

import arknn.io.text.Quoted;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a user should hear about their columns, each thing once. None of it is saved. */
final class Notices {
  /** Keys may be endless, and nobody reads more than this. */
  private static final int MOST = 100;

  /** The rows in a run that have named only labels that are present. */
  int rowsWithoutAbsence;

  private final Plan plan;
  private final Set<String> said = new HashSet<>();
  private final List<String> waiting = new ArrayList<>();
  private boolean mayLeaveOutMore = true;

  Notices(Plan plan) {
    this.plan = plan;
  }

  /** Has the text said, unless something has been said on that subject. */
  void say(String subject, String text) {
    if (said.size() < MOST && said.add(subject)) {
      waiting.add(text);
    }
  }

  boolean isNews(String subject) {
    return said.size() < MOST && !said.contains(subject);
  }

  /** Call it when a field is left out. That is said only if it still holds when someone asks. */
  void sawLeftOut(Field field) {
    mayLeaveOutMore |= isNews(field.name);
  }

  boolean arePending() {
    return mayLeaveOutMore || !waiting.isEmpty();
  }

  List<String> take() {
    for (int id = 0; mayLeaveOutMore && id < plan.fields.size(); id++) {
      Field field = plan.fields.get(id);
      String why = plan.whyLeftOut(field);
      if (why != null) {
        Kind kind = field.trend != null ? Kind.NUMBER : Kind.CATEGORY;
        say(
            field.name,
            "the column %s is left out, as %s (%s would use it)"
                .formatted(Quoted.text(field.name), why, kind.option(field.name)));
      }
    }
    mayLeaveOutMore = false;
    List<String> taken = List.copyOf(waiting);
    waiting.clear();
    return taken;
  }
}

package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.io.text.Limits;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.List;

/** The labels or classes of a {@link Plan}, in the order of their arrival. */
final class Outputs implements Cloneable {
  // No cell can spell a retired label's name, as names have no blanks around them.
  private static final String RETIRED = " retired ";

  Words names = new Words();

  /** How they first came: as LABEL columns, as TAGS or as a CLASS. Null before any has. */
  Kind kind;

  /** The table's column of tags or classes, or null. */
  String column;

  char joiner = TagLists.UNKNOWN_JOINER;

  /** How many, from the first on, were named before any row had them. */
  int declared;

  /** Whether any row has said in so many words that a label is absent. */
  boolean toldOfAbsence;

  /** The labels that a learner was made with, if that is more than have names. */
  int room;

  /** How many labels, and in how many text columns, have the words of their names as features. */
  int speltLabels;

  int speltColumns;

  int size() {
    return names.size();
  }

  boolean isSingleLabel() {
    return kind == Kind.CLASS;
  }

  boolean isRetired(int label) {
    return names.list().get(label).startsWith(RETIRED);
  }

  /** The names of those that are not retired. */
  List<String> live() {
    return names.list().stream().filter(name -> !name.startsWith(RETIRED)).toList();
  }

  /** Adds a label, unless the plan is fixed for that learner and has no room. */
  int add(String name, String fixedFor) {
    if (fixedFor != null && size() >= room) {
      throw new BadInputException(
          "%s is not among the model's %s, which are %s, and %s cannot add one. Name them all beforehand with classes= or start(), or use ARkNN, ARkNNPlus or kNN, which grow"
              .formatted(
                  Quoted.text(name),
                  isSingleLabel() ? "classes" : "labels",
                  Quoted.list(live()),
                  fixedFor));
    }
    if (size() == Limits.CATEGORIES) {
      throw new BadInputException("there are more labels than the limit of " + Limits.CATEGORIES);
    }
    if (!names.add(name)) {
      throw new BadInputException("two labels are named " + Quoted.text(name));
    }
    return size() - 1;
  }

  /** Gives a label another name or, if that is null, retires it. Returns its index. */
  int rename(String name, String other) {
    int label = names.find(name);
    if (label < 0) {
      throw new BadInputException("the model has no label " + Quoted.text(name));
    }
    String next = other == null ? RETIRED + label : Words.plain(other);
    if (next.isEmpty() || (names.find(next) >= 0 && names.find(next) != label)) {
      throw new BadInputException("a label's name must be new and not blank: " + Quoted.text(next));
    }
    List<String> renamed = new ArrayList<>(names.list());
    renamed.set(label, next);
    names = Words.of(renamed);
    return label;
  }

  /** A copy that shares the names, which are only ever added to while one is kept. */
  Outputs copy() {
    try {
      return (Outputs) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  void persist(Archive archive) {
    List<String> saved = archive.list(names.list(), Archive::text);
    names = archive.isLoading() ? Words.of(saved) : names;
    String kindName = archive.text(kind == null ? null : kind.name());
    kind = kindName == null ? null : Kind.valueOf(kindName);
    column = archive.text(column);
    joiner = (char) archive.integer(joiner);
    declared = archive.integer(declared);
    toldOfAbsence = archive.flag(toldOfAbsence);
    room = archive.integer(room);
    speltLabels = archive.integer(speltLabels);
    speltColumns = archive.integer(speltColumns);
    if (room > Limits.COLUMNS) {
      throw new IllegalArgumentException("room for " + room + " labels");
    }
  }
}

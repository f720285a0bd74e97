package arknn.io.plan;

import arknn.io.plan.Looks.Hint;
import arknn.io.table.Numbered;
import arknn.io.text.Words;
import arknn.state.Archive;
import java.util.List;

/** One column of a {@link Plan}: what it is, and the evidence for a guess that may still change. */
final class Field implements Cloneable {
  static final int NONE = -1;

  final int id;
  final String name;

  /** Null until a value has shown it. */
  Kind kind;

  /** Whether the user, and no guess, gave the kind. */
  boolean chosen;

  Hint hint = Hint.NONE;

  /** The feature of a number or of a declared category. */
  int feature = NONE;

  int vectorStart;
  int vectorLength;
  int textColumn = NONE;

  /** The declared categories, whose index is the feature's value; or null. */
  Words categories;

  /** Whether those are 0, 1, 2 and so on, so that a number is its own index. */
  boolean countsFromZero;

  /** The unit that is dropped from the numbers, such as "kg"; or null. */
  String unit;

  /** How many more numbers must come before a word among them is a fault and not a category. */
  int numbersInDoubt;

  Trend trend;
  Variety variety;

  /** Why a guess has ignored it for good. */
  String reason;

  /** Whether some row that was learned did not have it. */
  boolean optional;

  Field(int id, String name) {
    this.id = id;
    this.name = name;
  }

  void declare(Words declared) {
    kind = Kind.CATEGORY;
    categories = declared;
    countsFromZero = new Numbered("", 0, declared.size()).equals(declared.list());
  }

  void become(Kind other) {
    kind = other;
    trend = null;
    variety = null;
    numbersInDoubt = 0;
  }

  void ignore(String why) {
    become(Kind.IGNORE);
    reason = why;
  }

  /** Whether a number in it is simply its feature's value, now and for good. */
  boolean isPlainNumber() {
    return kind == Kind.NUMBER && feature != NONE && trend == null && numbersInDoubt == 0;
  }

  /** Whether it has all the features that it is likely ever to give. */
  boolean isComplete() {
    if (trend != null && !Trend.UNSEEN.equals(trend)) {
      return trend.isSurelyACounter();
    }
    return kind == Kind.IGNORE
        || categories != null
        || vectorLength > 0
        || (kind == Kind.NUMBER && feature != NONE && numbersInDoubt == 0);
  }

  boolean isNamedAsId() {
    return hint == Hint.ID || hint == Hint.ROW_ID;
  }

  /** Why a guess leaves it out at present, or null. */
  String whyLeftOut() {
    if (trend != null && trend.isCounter()) {
      return isNamedAsId() ? "it is an id" : "it runs one way, as a counter or a clock does";
    }
    if (variety != null && variety.isIds(isNamedAsId())) {
      return "it is an id: its values do not repeat";
    }
    return reason;
  }

  Field copy() {
    try {
      return (Field) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** Saves or loads all but the id and the name. A wide table repeats its last categories. */
  void persist(Archive archive, Words lastCategories) {
    String kindName = archive.text(kind == null ? null : kind.name());
    kind = kindName == null ? null : Kind.valueOf(kindName);
    chosen = archive.flag(chosen);
    hint = Hint.valueOf(archive.text(hint.name()));
    feature = archive.integer(feature);
    vectorStart = archive.integer(vectorStart);
    vectorLength = archive.integer(vectorLength);
    textColumn = archive.integer(textColumn);
    if (archive.flag(categories != null)) {
      boolean loading = archive.isLoading();
      boolean repeated =
          archive.flag(
              !loading
                  && lastCategories != null
                  && categories.list().equals(lastCategories.list()));
      List<String> own =
          repeated ? null : archive.list(loading ? null : categories.list(), Archive::text);
      categories = !loading ? categories : repeated ? lastCategories : Words.of(own);
    }
    countsFromZero = archive.flag(countsFromZero);
    unit = archive.text(unit);
    numbersInDoubt = archive.integer(numbersInDoubt);
    trend = Trend.persist(archive, trend);
    variety = Variety.persist(archive, variety);
    reason = archive.text(reason);
    optional = archive.flag(optional);
  }
}

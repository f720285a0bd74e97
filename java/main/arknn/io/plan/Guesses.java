package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.io.plan.Looks.Hint;
import arknn.io.plan.Looks.Measure;
import arknn.io.text.Notation;
import arknn.io.text.Quoted;
import java.util.Collection;
import java.util.Map;

/** Proposes a field's kind from its first value, and revises it as more are learned. */
final class Guesses {
  /** A column may begin with whole numbers and still be words, as sizes 42, 44, S and M are. */
  private static final int NUMBERS_IN_DOUBT = 3;

  private final Plan plan;

  Guesses(Plan plan) {
    this.plan = plan;
  }

  /** Gives a field that has no kind the one of a value that is not missing. */
  void propose(Field field, Object value, Notation notation) {
    plan.touch(field);
    field.hint = Looks.hint(field.name);
    // A single letter, such as F or N, may mean something else than no.
    boolean letter =
        value instanceof String text
            && text.strip().length() == 1
            && Character.isLetter(text.strip().charAt(0));
    double number = letter ? Double.NaN : Values.number(value, notation);
    if (!Double.isNaN(number)) {
      field.become(Kind.NUMBER);
      field.numbersInDoubt = value instanceof String ? NUMBERS_IN_DOUBT : 0;
      if (field.hint == Hint.TIME && Trend.isEpoch(number)) {
        field.ignore("it holds times");
      } else {
        field.trend = Trend.of(number, field.hint);
      }
    } else if (Values.vector(value, notation) != null) {
      field.become(Kind.VECTOR);
    } else if (value instanceof Collection<?> items) {
      if (items.stream().anyMatch(item -> item instanceof Collection || item instanceof Map)) {
        field.ignore("it holds lists of objects");
      } else if (!items.isEmpty()) {
        field.become(Kind.CATEGORY);
      }
    } else if (field.hint == Hint.TEXT) {
      plan.makeText(field);
    } else if (Looks.isDateOrTime(Values.name(value))) {
      field.ignore("it holds dates or times");
    } else {
      turnToWords(field);
    }
  }

  void turnToWords(Field field) {
    plan.touch(field);
    field.become(Kind.CATEGORY);
    field.variety = Variety.EMPTY;
  }

  /** Whether a word in a field of numbers shows that it is a field of words, and is no fault. */
  static boolean mayTurnToWords(Field field, String word) {
    return (field.numbersInDoubt > 0 || (field.isNamedAsId() && field.trend != null))
        && !word.startsWith("#")
        && !Notation.couldBeNumber(word)
        && word.chars().anyMatch(Character::isLetter);
  }

  /**
   * Weighs a number that has been learned.
   *
   * @param value its cell, or null if that was a plain number
   * @param isFirst whether the field's trend has just been made from it
   */
  void sawNumber(Field field, double number, Object value, boolean isFirst) {
    plan.touch(field);
    // Yes and no leave the doubt, since a "maybe" can come at any time.
    if (field.numbersInDoubt > 0
        && !(value instanceof String text && Character.isLetter(text.strip().charAt(0)))) {
      field.numbersInDoubt = number == Math.rint(number) ? field.numbersInDoubt - 1 : 0;
    }
    Trend before = field.trend;
    if (before == null || isFirst) {
      return;
    }
    field.trend = before.after(number, field.hint);
    // Ids in no order are still ids, but a column of 0 and 1 counts the word "id".
    if (field.trend == null && field.isNamedAsId() && number > 1 && number == Math.rint(number)) {
      turnToWords(field);
    }
  }

  /** Turns a field of categories into text if this next value shows that it is. */
  void checkForText(Field field, String value) {
    Variety variety = field.variety;
    if (!field.isNamedAsId() && variety.isNew(value) && variety.isTextWith(value)) {
      plan.makeText(field);
    }
  }

  /** Weighs a category that has been learned, and refuses a column that was meant as numbers. */
  void sawCategory(Field field, String value, Notation notation) {
    plan.touch(field);
    Variety variety = field.variety.after(value);
    if (!field.isNamedAsId() && field.variety.isNew(value)) {
      Measure measure = Looks.measure(value);
      if (variety.filled() == 1
          && Notation.couldBeNumber(value)
          && Double.isNaN(notation.parse(value))) {
        throw notANumber(field, value, notation);
      }
      boolean surely =
          measure != null
              && measure.isSurelyANumber()
              && variety.measures() == variety.seen().length;
      if (surely || (measure != null && variety.isMeasures())) {
        throw notANumber(field, value, notation);
      }
      if (variety.isSpoiltNumbers()) {
        throw new BadInputException(
            "this is a number, but an earlier row has %s, which is not. Mend that cell, or give %s"
                .formatted(Quoted.text(variety.first()), Kind.CATEGORY.option(field.name)));
      }
    }
    field.variety = variety.isSettled() ? null : variety;
    if (field.hint == Hint.ROW_ID && variety.filled() >= Variety.FEW && variety.isIds(true)) {
      field.ignore("it is an id");
    }
  }

  static BadInputException notANumber(Field field, String value, Notation notation) {
    if (Notation.couldBeNumber(value)) {
      return new BadInputException(notation.fault(value));
    }
    Measure measure = Looks.measure(value);
    boolean hasUnit =
        measure != null && !field.chosen && !Double.isNaN(notation.parse(measure.number()));
    String category = Kind.CATEGORY.option(field.name);
    return new BadInputException(
        Quoted.text(value)
            + (field.unit != null && measure != null
                ? " has another unit than the earlier " + Quoted.text(field.unit)
                : " is not a number")
            + (hasUnit
                ? ". Give %s to drop its unit, or %s"
                    .formatted(Kind.NUMBER.option(field.name), category)
                : ". Mend the cell, or give " + category));
  }
}

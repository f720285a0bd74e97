package arknn.io.plan;

import arknn.data.BadInputException;
import arknn.io.plan.Looks.Measure;
import arknn.io.plan.Terms.Role;
import arknn.io.text.Notation;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.Map;

/**
 * Turns one cell into features. A cell is judged by what earlier rows have shown, and only then
 * weighed as evidence, so it gives the same features whether it is learned or only predicted.
 */
final class CellEncoder implements WordSplitter.Sink {
  private final Plan plan;
  private final Guesses guesses;
  private final FeatureBuffer out;
  private final Carry carry;
  private final WordSplitter splitter = new WordSplitter();
  private Field textField;
  private Notation notation;
  private boolean learning;

  CellEncoder(Plan plan, FeatureBuffer out, Carry carry) {
    this.plan = plan;
    this.guesses = new Guesses(plan);
    this.out = out;
    this.carry = carry;
  }

  void startRow(Notation notation, boolean learning) {
    this.notation = notation;
    this.learning = learning;
  }

  private boolean mayAdd() {
    return learning && !plan.isFixed();
  }

  /** Takes a cell that is a number or NaN, and boxes it only if it has to. */
  void put(Field field, double number) {
    if (field.countsFromZero && field.kind == Kind.CATEGORY && number == (int) number) {
      if (number >= 0 && number < field.categories.size()) {
        out.add(field.feature, number);
        return;
      }
    }
    put(field, Double.isNaN(number) ? null : Double.valueOf(number));
  }

  void put(Field field, Object value) {
    if (value instanceof Map<?, ?> parts && !(field.chosen && field.kind == Kind.IGNORE)) {
      parts.forEach((key, part) -> putPart(field, field.name + "." + key, part));
      return;
    }
    if (learning
        && field.kind == Kind.IGNORE
        && !field.chosen
        && field.reason == null
        && !Values.isGap(value)) {
      // It has only held objects so far, whose parts are fields of their own.
      plan.touch(field);
      field.kind = null;
    }
    boolean isFirst = field.kind == null && learning && !Values.isNoNumber(value);
    if (isFirst) {
      guesses.propose(field, value, notation);
    }
    if (field.kind == null || field.kind == Kind.NUMBER) {
      putNumber(field, value, isFirst);
    } else if (field.kind == Kind.VECTOR) {
      putVector(field, value);
    } else if (Values.isGap(value)) {
      out.add(
          field.categories == null || field.kind == Kind.IGNORE ? Field.NONE : field.feature,
          Double.NaN);
    } else if (field.kind != Kind.IGNORE) {
      putWords(field, value);
    }
    if (learning && field.whyLeftOut() != null) {
      plan.notices.sawLeftOut(field);
    }
    carry.offer(field, value);
  }

  private void putPart(Field whole, String name, Object value) {
    if (learning && whole.kind == null) {
      plan.touch(whole);
      whole.become(Kind.IGNORE);
    }
    Field part = plan.field(name);
    if (part == null && learning) {
      part = Binding.newField(plan, name);
      if (part != null) {
        part.optional = true;
      }
    }
    if (part != null) {
      put(part, value);
    }
  }

  private void putNumber(Field field, Object value, boolean isFirst) {
    if (field.kind == null && !Values.isNoNumber(value)) {
      // No learned row has had a value here, so there is nothing to compare it with.
      return;
    }
    double number = Values.isNoNumber(value) ? Double.NaN : number(field, value);
    if (Double.isNaN(number) && !Values.isNoNumber(value)) {
      if (!(value instanceof String) || !Guesses.mayTurnToWords(field, Values.name(value))) {
        throw Guesses.notANumber(field, Values.name(value), notation);
      }
      if (learning) {
        guesses.turnToWords(field);
        putWords(field, value);
      }
      return;
    }
    boolean leftOut = field.trend != null && plan.whyLeftOut(field) != null && !carry.isVerbatim();
    if (field.feature == Field.NONE && !leftOut && mayAdd()) {
      plan.touch(field);
      field.feature = plan.terms.add(field, Role.NUMBER, 0);
    }
    out.add(field.feature, leftOut ? Double.NaN : number);
    if (learning && Double.isFinite(number) && (field.trend != null || field.numbersInDoubt > 0)) {
      guesses.sawNumber(field, number, value, isFirst);
    }
  }

  /** A column that the user has called a number may have one unit. */
  private double number(Field field, Object value) {
    double number = Values.number(value, notation);
    Measure measure =
        Double.isNaN(number) && field.chosen ? Looks.measure(Values.name(value)) : null;
    if (measure == null || !(field.unit == null || field.unit.equals(measure.unit()))) {
      return number;
    }
    if (learning) {
      plan.touch(field);
      field.unit = measure.unit();
    }
    return notation.parse(measure.number());
  }

  private void putVector(Field field, Object value) {
    boolean missing =
        Values.isNoNumber(value) || Values.items(value instanceof double[] ? "" : value).isEmpty();
    double[] vector = missing ? null : Values.vector(value, notation);
    if (vector != null && field.vectorLength == 0 && mayAdd()) {
      plan.touch(field);
      field.vectorLength = vector.length;
      field.vectorStart = plan.terms.add(field, Role.NUMBER, vector.length);
    }
    if (!missing
        && (vector == null || (field.vectorLength > 0 && vector.length != field.vectorLength))) {
      throw new BadInputException(
          "expected a list of %s numbers. If the lists hold ids or names, give %s"
              .formatted(
                  field.vectorLength > 0 ? field.vectorLength : "some",
                  Kind.CATEGORY.option(field.name)));
    }
    for (int i = 0; i < field.vectorLength; i++) {
      out.add(field.vectorStart + i, missing ? Double.NaN : vector[i]);
    }
  }

  private void putWords(Field field, Object value) {
    if (field.kind == Kind.CATEGORY && field.categories != null) {
      putDeclared(field, value);
      return;
    }
    if (carry.isVerbatim() && field.variety == null) {
      return;
    }
    for (Object item : Values.items(value)) {
      if (field.kind == Kind.CATEGORY && !Values.isGap(item)) {
        putCategory(field, Words.usual(Values.name(item)));
      }
      if (field.kind == Kind.TEXT && !Values.isGap(item) && !carry.isVerbatim()) {
        if (field.textColumn == Field.NONE && learning) {
          plan.makeText(field);
        }
        textField = field;
        splitter.split(item instanceof String text ? text : Values.name(item), this);
      }
    }
  }

  @Override
  public void accept(char[] word, int length) {
    set(textField, plan.terms.feature(textField, Role.WORD, word, length, mayAdd()));
  }

  private void putCategory(Field field, String name) {
    if (learning && field.variety != null) {
      guesses.checkForText(field, name);
    }
    if (field.kind == Kind.CATEGORY && (field.variety == null || plan.whyLeftOut(field) == null)) {
      setCategory(field, name);
      putWordsOfCategory(field, name);
    }
    if (learning && field.variety != null) {
      guesses.sawCategory(field, name, notation);
    }
  }

  /** Two words may be a name or a short text, so until the user says which, they count as both. */
  private void putWordsOfCategory(Field field, String name) {
    if (field.chosen || carry.isVerbatim()) {
      return;
    }
    if (field.textColumn == Field.NONE && mayAdd() && Looks.wordCount(name) > 1) {
      plan.giveWords(field);
    }
    if (field.textColumn != Field.NONE) {
      textField = field;
      splitter.split(name, this);
    }
  }

  private void setCategory(Field field, String name) {
    if (carry.isVerbatim()) {
      return;
    }
    int longest = WordSplitter.LONGEST;
    String brief =
        name.length() <= longest ? name : name.substring(0, longest) + "#" + name.hashCode();
    set(
        field,
        plan.terms.feature(field, Role.CATEGORY, brief.toCharArray(), brief.length(), mayAdd()));
  }

  /** A value that was not declared is missing there, and gets a feature of its own. */
  private void putDeclared(Field field, Object value) {
    String name = Values.name(value);
    int index = field.categories.find(name);
    if (index < 0 && field.countsFromZero && field.categories.size() == 2) {
      // Such a column says whether a word occurs, so any count of it means yes.
      double count = Values.number(value, notation);
      index = count > 0 ? 1 : count == 0 ? 0 : -1;
    }
    out.add(field.feature, index < 0 ? Double.NaN : index);
    if (index < 0) {
      setCategory(field, Words.usual(name));
    }
  }

  private void set(Field field, int feature) {
    out.set(feature);
    if (feature == Field.NONE && learning && plan.isFixed() && plan.notices.isNews("new words")) {
      plan.notices.say(
          "new words",
          "%s cannot grow, so it leaves out new words and categories, as in the column %s. ARkNN, ARkNNPlus and kNN can"
              .formatted(plan.fixedFor, Quoted.text(field.name)));
    }
  }
}

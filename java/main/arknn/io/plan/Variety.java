package arknn.io.plan;

import arknn.io.text.Notation;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * Watches a column of words for as long as it may turn out to be ids, text or spoilt numbers rather
 * than categories. All counts but {@code filled} and {@code repeats} are of distinct values.
 *
 * @param first the first value that is not a number
 * @param seen the hashes of the first distinct values, ascending
 * @param phrases the values of several words
 * @param coded the values with a digit, as ids have
 * @param measures the numbers with a unit
 */
record Variety(
    String first,
    int[] seen,
    int filled,
    int repeats,
    int phrases,
    int coded,
    int numbers,
    int measures) {
  static final Variety EMPTY = new Variety("", new int[0], 0, 0, 0, 0, 0, 0);

  /** This many distinct values with a digit, or with a unit, are more than chance. */
  static final int FEW = 8;

  private static final int MANY = 100;
  private static final int SAMPLE = 1024;

  boolean isNew(String value) {
    return Arrays.binarySearch(seen, value.hashCode()) < 0;
  }

  Variety after(String value) {
    int count = Math.min(SAMPLE, filled + 1);
    int place = -1 - Arrays.binarySearch(seen, value.hashCode());
    if (place < 0 || filled == SAMPLE) {
      int repeated = repeats + (place < 0 ? 1 : 0);
      return new Variety(first, seen, count, repeated, phrases, coded, numbers, measures);
    }
    int[] more = Arrays.copyOf(seen, seen.length + 1);
    System.arraycopy(seen, place, more, place + 1, seen.length - place);
    more[place] = value.hashCode();
    boolean number = Notation.couldBeNumber(value);
    return new Variety(
        first.isEmpty() && !number ? value : first,
        more,
        count,
        repeats,
        phrases + (Looks.wordCount(value) > 1 ? 1 : 0),
        coded + (value.chars().anyMatch(Character::isDigit) ? 1 : 0),
        numbers + (number ? 1 : 0),
        measures + (!number && Looks.measure(value) != null ? 1 : 0));
  }

  private boolean hardlyRepeats() {
    return MANY * repeats < Math.max(filled, 1);
  }

  /** Whether the values are ids so far. Ids cannot make rows alike, as none comes twice. */
  boolean isIds(boolean namedAsId) {
    return hardlyRepeats()
        && (namedAsId || (2 * phrases < filled && (coded >= FEW || filled >= MANY)));
  }

  /** Whether this next value, which is new, shows that the column is text. */
  boolean isTextWith(String value) {
    int words = Looks.wordCount(value);
    return words > 2
        ? 2 * repeats <= filled
        : words == 2 && filled >= MANY && 10 * repeats < filled;
  }

  /** Whether it is a column of numbers with a stray word, such as a row of units or a dash. */
  boolean isSpoiltNumbers() {
    int words = seen.length - numbers;
    return words > 0 && numbers >= words * (first.chars().anyMatch(Character::isLetter) ? 3 : 1);
  }

  boolean isMeasures() {
    return measures >= FEW && 2 * measures > seen.length;
  }

  /** Whether the column has shown for good that it holds categories. */
  boolean isSettled() {
    return filled == SAMPLE && !hardlyRepeats();
  }

  static Variety persist(Archive archive, Variety variety) {
    Variety saved = variety == null ? EMPTY : variety;
    return archive.flag(variety != null)
        ? new Variety(
            archive.text(saved.first),
            archive.ints(saved.seen),
            archive.integer(saved.filled),
            archive.integer(saved.repeats),
            archive.integer(saved.phrases),
            archive.integer(saved.coded),
            archive.integer(saved.numbers),
            archive.integer(saved.measures))
        : null;
  }
}

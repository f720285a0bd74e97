package arknn.io.text;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Numbers as spreadsheets write them: with one decimal mark, and perhaps thousands separators. */
public final class Notation {
  private static final Pattern GROUPED_WITH_POINT = grouped('.', ',');
  private static final Pattern GROUPED_WITH_COMMA = grouped(',', '.');

  public final Decimals decimals;
  private final char mark;
  private final boolean grouping;

  /**
   * A notation for one table.
   *
   * @param grouping whether the table is known to have this mark. If not, a number with the other
   *     one, such as 1,234, could be read in two ways, and is not read at all.
   */
  public Notation(char mark, boolean grouping) {
    this.mark = mark;
    this.grouping = grouping;
    this.decimals = new Decimals(mark);
  }

  private static Pattern grouped(char mark, char thousands) {
    return Pattern.compile(
        "[-+]?[1-9]\\d{0,2}([" + thousands + " '\u2019]\\d{3}){1,6}([" + mark + "]\\d*)?");
  }

  /** The notation of most cells that can be read in only one way, as 1,5 can but not 1,234. */
  public static Notation of(Iterable<String> cells, char usualMark) {
    Notation point = new Notation('.', true);
    Notation comma = new Notation(',', true);
    int lead = 0;
    for (String cell : cells) {
      int vote = Boolean.compare(point.reads(cell), comma.reads(cell));
      lead += (lead == 0 ? 3 : 2) * vote; // It stays odd, so that the first vote breaks a tie.
    }
    return lead == 0 ? new Notation(usualMark, false) : lead > 0 ? point : comma;
  }

  /** Whether the text is a number with either decimal mark. */
  public static boolean couldBeNumber(String text) {
    return new Notation('.', true).reads(text) || new Notation(',', true).reads(text);
  }

  private boolean reads(String text) {
    return !Double.isNaN(parse(text));
  }

  /** The number that is the whole text, or NaN. */
  public double parse(String text) {
    if (text.isEmpty() || Character.isLetter(text.charAt(0)) || text.length() > 400) {
      return Double.NaN;
    }
    double value = decimals.parse(text);
    if (!Double.isNaN(value)) {
      return value;
    }
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('\u2212', '-');
    if (!(mark == '.' ? GROUPED_WITH_POINT : GROUPED_WITH_COMMA).matcher(plain).matches()) {
      return decimals.parse(grouping ? plain : plain.replace(mark == '.' ? ',' : '.', mark));
    }
    Notation other = new Notation(mark == '.' ? ',' : '.', true);
    boolean doubtful = !grouping && !Double.isNaN(other.decimals.parse(plain));
    return doubtful ? Double.NaN : decimals.parse(plain.replaceAll("[^-\\d" + mark + "]", ""));
  }

  /** Why a text that {@link #couldBeNumber could be a number} has not been read as one. */
  public String fault(String text) {
    return new Notation(mark, true).reads(text)
        ? Quoted.text(text)
            + " could have a decimal mark or a thousands separator: save the file with commas"
            + " between cells, decimal points and no thousands separators"
        : Quoted.text(text)
            + " does not have the decimal mark of the other numbers, '"
            + mark
            + "'";
  }
}

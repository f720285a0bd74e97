package arknn.io.csv;

import arknn.io.text.Input;
import arknn.io.text.Lines;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** A CSV file's separator, and the number of cells that it makes in a row of the table. */
record CsvGrid(char separator, int width) {
  static final int LINES_SEARCHED = 100;

  /** In order of trust: a comma may be a decimal mark, and a bar may join tags. */
  private static final String SEPARATORS = "\t;,| ";

  private static final int VOTES_WANTED = 5;

  /**
   * A line votes for the first separator that splits it like the line before, with a number among
   * the cells. A few votes outweigh the titles; a pipe is not kept waiting for more than one.
   */
  static CsvGrid find(Input input) {
    CsvRecords records = new CsvRecords(new Lines(input), ',');
    int[] before = new int[SEPARATORS.length()];
    Map<List<Integer>, Integer> votes = new HashMap<>();
    int most = 0;
    int enough = input.isPipe() ? 1 : VOTES_WANTED;
    char best = ',';
    int width = 1;
    int[] misfits = new int[SEPARATORS.length()];
    Lines lines = records.lines;
    while (most < enough && lines.number < LINES_SEARCHED && lines.next()) {
      boolean voted = false;
      for (int s = 0; s < before.length && lines.skipBlanks(lines.start) < lines.end; s++) {
        char candidate = SEPARATORS.charAt(s);
        records.trySeparator(candidate);
        int count = records.count;
        boolean alike = count > 1 && before[s] > 1 && Math.abs(count - before[s]) <= 1;
        misfits[s] += count == 1 || (before[s] > 0 && !alike) ? 1 : 0;
        before[s] = count;
        int tally = 0;
        if (!voted && alike && looksLikeRow(records, candidate)) {
          voted = true;
          tally = votes.merge(List.of(s, count), 1, Integer::sum);
        }
        // In a table with no numbers, the separator is the one that makes the most cells.
        if (tally > 0 ? tally >= most : most == 0 && candidate != ' ' && count > width) {
          most = tally;
          best = candidate;
          width = count;
        }
      }
    }
    // Spaces between words could be prose, so they count only if they alone split all lines alike.
    int space = SEPARATORS.indexOf(' ');
    boolean spaced = most == 0 && misfits[space] == 0 && misfits[SEPARATORS.indexOf(best)] > 0;
    return spaced ? new CsvGrid(' ', before[space]) : new CsvGrid(best, width);
  }

  /** The grid of a first line that names all these columns, or null. It waits for no other line. */
  static CsvGrid ofHeader(Input input, List<String> names) {
    CsvRecords records = new CsvRecords(new Lines(input), ',');
    if (!records.lines.next()) {
      return null;
    }
    for (char candidate : SEPARATORS.replace(" ", "").toCharArray()) {
      records.trySeparator(candidate);
      if (!records.startsWithHash() && new HashSet<>(records.texts()).containsAll(names)) {
        return new CsvGrid(candidate, records.count);
      }
    }
    return null;
  }

  /** A title such as "May 5, 2024" has a number too, but few cells. */
  private static boolean looksLikeRow(CsvRecords records, char separator) {
    long found = records.texts().stream().filter(new CsvNumbers(separator)::couldBeNumber).count();
    boolean telling = separator != ' ' && (separator != ',' || records.count > 2);
    return found > 0 && (telling || found == records.usedCount());
  }
}

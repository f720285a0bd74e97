package arknn.io.libsvm;

import arknn.data.BadInputException;
import arknn.io.columns.SparseEntries;
import arknn.io.text.Decimals;
import arknn.io.text.Limits;
import arknn.io.text.Lines;
import arknn.io.text.Missing;
import arknn.io.text.Quoted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Parses lines such as {@code 2,5 1:0.5 7:1}: label ids, then feature ids with their values. */
final class LibsvmLines {
  final Lines lines;
  final List<Integer> labels = new ArrayList<>();
  final SparseEntries entries = new SparseEntries();

  /**
   * Rows, features and labels, if the first line states them as extreme-classification files do.
   */
  long[] declared;

  long rows;

  private final Decimals decimals = new Decimals('.');
  private boolean pending;

  LibsvmLines(Lines lines) {
    this.lines = lines;
    pending = nextLine();
    if (pending && lines.end - lines.start < 64 && isCounts(lines.text(lines.start, lines.end))) {
      String[] counts = lines.text(lines.start, lines.end).strip().split("\\s+", -1);
      declared = Arrays.stream(counts).mapToLong(Long::parseLong).toArray();
      pending = false;
      if (Math.max(declared[1], declared[2]) > Limits.COLUMNS) {
        throw lines.tooManyColumns();
      }
    }
  }

  private static boolean isCounts(String line) {
    return line.matches("\\d{1,18}\\s+\\d{1,18}\\s+\\d{1,18}\\s*");
  }

  /** A line of blanks is a row with no labels and no features, as scikit-learn writes one. */
  private boolean nextLine() {
    while (lines.next()) {
      byte first = lines.bytes[lines.skipBlanks(lines.start)];
      boolean emptyRow = (declared == null || rows < declared[0]) && lines.end > lines.start;
      if (first != '#' && (first != '\n' || emptyRow)) {
        return true;
      }
    }
    return false;
  }

  boolean next() {
    boolean found = pending || nextLine();
    pending = false;
    if (declared != null && found == (rows == declared[0])) {
      throw lines.error(
          "the first line promises %d rows, but there are %s"
              .formatted(declared[0], found ? "more" : "only " + rows));
    }
    if (found) {
      rows++;
      readFeatures(readLabels(lines.skipBlanks(lines.start)));
    }
    return found;
  }

  private int readLabels(int p) {
    byte[] bytes = lines.bytes;
    labels.clear();
    while (!endsLine(bytes[p]) && bytes[p] != 'q') {
      double id = decimals.scan(bytes, p);
      int end = decimals.end;
      if (end > p && bytes[end] == ':' && labels.isEmpty()) {
        break;
      }
      if (id != (int) id || !(bytes[end] == ',' || endsToken(bytes[end]))) {
        throw expected("a label id", p);
      }
      labels.add((int) id);
      p = lines.skipBlanks(bytes[end] == ',' ? end + 1 : end);
      if (bytes[end] != ',') {
        break;
      }
    }
    return p;
  }

  private void readFeatures(int p) {
    byte[] bytes = lines.bytes;
    entries.clear();
    if (bytes[p] == 'q' && token(p).startsWith("qid:")) {
      p = lines.skipBlanks(tokenEnd(p));
    }
    while (!endsLine(bytes[p])) {
      int colon = p;
      long id = 0;
      for (int digit; (digit = bytes[colon] - '0') >= 0 && digit <= 9; colon++) {
        id = Math.min(10 * id + digit, Integer.MAX_VALUE);
      }
      if (colon == p || bytes[colon] != ':') {
        throw expected("a feature such as 7:0.5", p);
      }
      if (id >= Limits.COLUMNS) {
        throw lines.error(
            Quoted.text(token(p)) + " is past the limit of " + Limits.COLUMNS + " columns");
      }
      double value = decimals.scan(bytes, colon + 1);
      int end = decimals.end;
      if (!Double.isFinite(value) || !endsToken(bytes[end])) {
        end = tokenEnd(colon);
        if (!Missing.isNotFinite(lines.text(colon + 1, end))) {
          throw expected("a number after the colon", p);
        }
        value = Double.NaN;
      }
      entries.add((int) id, value);
      p = lines.skipBlanks(end);
    }
    int repeated = entries.sort();
    if (repeated >= 0) {
      throw lines.error("the feature " + repeated + " occurs twice");
    }
  }

  private static boolean endsLine(byte b) {
    return b == '\n' || b == '#';
  }

  private static boolean endsToken(byte b) {
    return b == ' ' || b == '\t' || endsLine(b);
  }

  private int tokenEnd(int p) {
    while (!endsToken(lines.bytes[p])) {
      p++;
    }
    return p;
  }

  private String token(int p) {
    return lines.text(p, tokenEnd(p));
  }

  private BadInputException expected(String what, int p) {
    return lines.error(
        "expected %s at character %d, not %s"
            .formatted(what, p - lines.start + 1, Quoted.text(token(p))));
  }
}

package arknn.io.csv;

import arknn.data.BadInputException;
import arknn.io.text.Limits;
import arknn.io.text.Lines;
import arknn.io.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Splits CSV into cells by RFC 4180, without the blanks around them. Skips empty records. */
final class CsvRecords {
  final Lines lines;

  /** Cell i is {@code bytes[from[i]..to[i])}, and a byte that is part of no number follows it. */
  byte[] bytes;

  int[] from = new int[64];
  int[] to = new int[64];
  int count;

  /** If not 0, a record of at least this many cells is not skipped even if all are empty. */
  int keptEmptyWidth;

  private byte separator;
  private byte[] unquoted = new byte[256];
  private int unquotedSize;

  CsvRecords(Lines lines, char separator) {
    this.lines = lines;
    this.separator = (byte) separator;
  }

  /** Moves to the next record that has a cell with something in it. */
  boolean next() {
    while (lines.next()) {
      split(true);
      if (usedCount() > 0
          || (keptEmptyWidth > 0 && count >= keptEmptyWidth && lines.end > lines.start)) {
        return true;
      }
    }
    return false;
  }

  /** Splits the current line alone, to try out a separator. */
  void trySeparator(char candidate) {
    separator = (byte) candidate;
    split(false);
  }

  private void split(boolean strict) {
    bytes = lines.bytes;
    count = 0;
    for (int p = lines.start; p <= lines.end; ) {
      int first = skipBlanks(bytes, p);
      if (bytes[first] == '"') {
        splitQuoted(strict);
        return;
      }
      p = cellEnd(bytes, first);
      add(first, trimmed(bytes, first, p));
      p++;
    }
  }

  /** Works on a copy, because a quoted cell may go on in the next line. */
  private void splitQuoted(boolean strict) {
    count = 0;
    unquotedSize = 0;
    for (int p = lines.start; p <= lines.end; p++) {
      int first = unquotedSize;
      p = skipBlanks(lines.bytes, p);
      if (lines.bytes[p] == '"') {
        p = copyQuoted(p + 1, strict);
      }
      for (int end = cellEnd(lines.bytes, p); p < end; p++) {
        append(lines.bytes[p]);
      }
      append((byte) '\n');
      first = skipBlanks(unquoted, first);
      add(first, trimmed(unquoted, first, unquotedSize - 1));
    }
    bytes = unquoted;
  }

  private int copyQuoted(int p, boolean strict) {
    long opened = lines.number;
    while (lines.bytes[p] != '"' || lines.bytes[++p] == '"') {
      append(lines.bytes[p]);
      if (p < lines.end) {
        p++;
      } else if (!strict) {
        return p;
      } else if (unquotedSize <= Limits.LINE_BYTES && lines.next()) {
        p = lines.start;
      } else {
        throw unclosed(opened);
      }
    }
    // Two stray quotes would otherwise swallow the rows between them.
    if (lines.number > opened && trimmed(lines.bytes, p, cellEnd(lines.bytes, p)) > p) {
      throw unclosed(opened);
    }
    return p;
  }

  private BadInputException unclosed(long line) {
    return lines.errorAt(line, "the quote in column " + (count + 1) + " is never closed");
  }

  private int cellEnd(byte[] line, int p) {
    while (line[p] != separator && line[p] != '\n') {
      p++;
    }
    return p;
  }

  private int skipBlanks(byte[] line, int p) {
    while (line[p] == ' ' || (line[p] == '\t' && separator != '\t')) {
      p++;
    }
    return p;
  }

  private static int trimmed(byte[] line, int first, int end) {
    while (end > first && (line[end - 1] == ' ' || line[end - 1] == '\t')) {
      end--;
    }
    return end;
  }

  private void append(byte b) {
    if (unquotedSize == unquoted.length) {
      unquoted = Arrays.copyOf(unquoted, 2 * unquotedSize);
    }
    unquoted[unquotedSize++] = b;
  }

  private void add(int first, int end) {
    if (count == Limits.COLUMNS) {
      throw lines.tooManyColumns();
    }
    if (count == from.length) {
      from = Arrays.copyOf(from, 2 * count);
      to = Arrays.copyOf(to, 2 * count);
    }
    from[count] = first;
    to[count++] = end;
  }

  boolean isEmpty(int cell) {
    return from[cell] == to[cell];
  }

  /** The number of cells up to the last that is not empty. */
  int usedCount() {
    int used = count;
    while (used > 0 && isEmpty(used - 1)) {
      used--;
    }
    return used;
  }

  boolean isLine(byte[] line) {
    return Arrays.equals(line, 0, line.length, lines.bytes, lines.start, lines.end);
  }

  boolean startsWithHash() {
    return !isEmpty(0) && bytes[from[0]] == '#';
  }

  List<String> texts() {
    return IntStream.range(0, count).mapToObj(this::text).toList();
  }

  /** The cell's text, made {@link Words#plain plain}. */
  String text(int cell) {
    String text = lines.text(bytes, from[cell], to[cell]);
    boolean ascii = text.length() == to[cell] - from[cell];
    return ascii ? text : Words.plain(text);
  }
}

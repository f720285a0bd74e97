package arknn.io.arff;

import arknn.io.text.Lines;
import arknn.io.text.Quoted;
import java.util.Arrays;

/** Splits a line of ARFF into words, which are bare or in single or double quotes. */
final class ArffTokens {
  private static final boolean[] ENDS_WORD = new boolean[256];

  static {
    for (char c : " \t,{}%\n".toCharArray()) {
      ENDS_WORD[c] = true;
    }
  }

  /** The last word is {@code bytes[from..to)}, without its quotes and escapes. */
  byte[] bytes;

  int from;
  int to;
  boolean quoted;

  private final Lines lines;
  private byte[] unescaped = new byte[64];

  ArffTokens(Lines lines) {
    this.lines = lines;
  }

  static boolean endsWord(byte b) {
    return ENDS_WORD[b & 0xff];
  }

  /** Whether the line holds nothing more, or only a comment. */
  static boolean endsLine(byte b) {
    return b == '\n' || b == '%';
  }

  /** Reads the word at {@code p}, which may be empty, and returns the position after it. */
  int word(int p) {
    bytes = lines.bytes;
    quoted = bytes[p] == '\'' || bytes[p] == '"';
    if (quoted) {
      return unquote(p);
    }
    from = p;
    while (!endsWord(bytes[p])) {
      p++;
    }
    to = p;
    return p;
  }

  /** Works on a copy, so that a line can be read twice. */
  private int unquote(int opening) {
    byte[] line = lines.bytes;
    from = 0;
    to = 0;
    int p = opening + 1;
    for (; p < lines.end && line[p] != line[opening]; p++) {
      byte b = line[p];
      int escape = b == '\\' ? "nrt\\'\"%".indexOf(line[p + 1]) : -1;
      if (escape >= 0) {
        b = (byte) "\n\r\t\\'\"%".charAt(escape);
        p++;
      }
      if (to == unescaped.length) {
        unescaped = Arrays.copyOf(unescaped, 2 * to);
      }
      unescaped[to++] = b;
    }
    bytes = unescaped;
    if (p == lines.end) {
      throw lines.error("the quote before " + Quoted.text(text()) + " is never closed");
    }
    return p + 1;
  }

  boolean isEmpty() {
    return !quoted && from == to;
  }

  String text() {
    return lines.text(bytes, from, to);
  }

  /** Whether the word is the keyword, given in lower case, in any case. */
  boolean is(String keyword) {
    if (to - from != keyword.length()) {
      return false;
    }
    for (int i = 0; i < keyword.length(); i++) {
      int b = bytes[from + i];
      if ((b >= 'A' && b <= 'Z' ? b + 32 : b) != keyword.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Skips what parts two values: blanks, one comma, or both. */
  int separator(int p) {
    p = lines.skipBlanks(p);
    return lines.bytes[p] == ',' ? lines.skipBlanks(p + 1) : p;
  }
}

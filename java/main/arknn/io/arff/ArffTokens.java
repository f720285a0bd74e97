package arknn.io.arff;

import arknn.io.text.Lines;

/** Splits a line of ARFF into words, which are bare or in single or double quotes. */
final class ArffTokens {
  private static final boolean[] ENDS_WORD = new boolean[256];

  static {
    for (char c : " \t,{}%\n".toCharArray()) {
      ENDS_WORD[c] = true;
    }
  }

  /** The last word is {@code lines.bytes[from..to)}, without its quotes and escapes. */
  int from;

  int to;
  boolean quoted;

  private final Lines lines;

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
    byte[] bytes = lines.bytes;
    quoted = bytes[p] == '\'' || bytes[p] == '"';
    if (quoted) {
      return unquote(bytes, p);
    }
    from = p;
    while (!endsWord(bytes[p])) {
      p++;
    }
    to = p;
    return p;
  }

  /** Works in place: a word never grows when its escapes are undone. */
  private int unquote(byte[] bytes, int opening) {
    from = opening + 1;
    to = from;
    int p = from;
    for (; p < lines.end && bytes[p] != bytes[opening]; p++) {
      byte b = bytes[p];
      int escape = b == '\\' ? "nrt\\'\"%".indexOf(bytes[p + 1]) : -1;
      if (escape >= 0) {
        b = (byte) "\n\r\t\\'\"%".charAt(escape);
        p++;
      }
      bytes[to++] = b;
    }
    if (p == lines.end) {
      throw lines.error("the quote before " + Lines.quote(text()) + " is never closed");
    }
    return p + 1;
  }

  boolean isEmpty() {
    return !quoted && from == to;
  }

  String text() {
    return lines.text(from, to);
  }

  /** Whether the word is the keyword, given in lower case, in any case. */
  boolean is(String keyword) {
    if (to - from != keyword.length()) {
      return false;
    }
    for (int i = 0; i < keyword.length(); i++) {
      int b = lines.bytes[from + i];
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

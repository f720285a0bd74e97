package arknn.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import arknn.data.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/**
 * Reads an input line by line without copying. The current line is {@code bytes[start..end)}, and
 * {@code bytes[end]} is always a line feed, so that a parser needs no other test for the end.
 */
public final class Lines {
  public final Input input;
  public byte[] bytes = new byte[1 << 16];
  public int start;
  public int end;
  public long number;

  private InputStream stream;
  private int unread;
  private int filled;
  private boolean afterReturn;
  private boolean exhausted;
  private long bytesRead;
  private double progress;

  public Lines(Input input) {
    this.input = input;
    try {
      stream = input.fromStart();
      progress = input.isPipe() ? Double.NaN : 0;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** The pass that delivers the rows. No other may follow, so a pipe can go on for ever. */
  public static Lines lastPass(Input input) {
    Lines lines = new Lines(input);
    input.forgetStart();
    return lines;
  }

  /** Moves to the next line, which may end in LF, CRLF or CR; false at the end of the input. */
  public boolean next() {
    if (afterReturn && (unread < filled || fill()) && bytes[unread] == '\n') {
      unread++;
    }
    int length = 0;
    do {
      length = lineEnd(bytes, unread + length, filled) - unread;
    } while (unread + length == filled && fill());
    if (unread == filled) {
      afterReturn = false;
      return false;
    }
    start = unread;
    end = start + length;
    afterReturn = end < filled && bytes[end] == '\r';
    unread = Math.min(end + 1, filled);
    bytes[end] = '\n';
    if (number++ == 0) {
      checkStart();
    }
    return true;
  }

  private static int lineEnd(byte[] bytes, int from, int to) {
    for (int p = from; p < to; p++) {
      if (bytes[p] <= '\r' && (bytes[p] == '\n' || bytes[p] == '\r')) {
        return p;
      }
    }
    return to;
  }

  private void checkStart() {
    if (bytes[start] == (byte) 0xef
        && bytes[start + 1] == (byte) 0xbb
        && bytes[start + 2] == (byte) 0xbf) {
      start += 3;
    }
    for (int p = start; p < end; p++) {
      if (bytes[p] == 0) {
        throw input.error("this is not UTF-8 text. If it is UTF-16, give --encoding utf-16");
      }
    }
  }

  /** Reads more, keeping the unread bytes and one spare byte for the last line's line feed. */
  private boolean fill() {
    if (exhausted) {
      return false;
    }
    if (filled - unread > Limits.LINE_BYTES) {
      number++;
      throw error("the line is longer than the limit of " + (Limits.LINE_BYTES >> 20) + " MiB");
    }
    if (unread > 0) {
      System.arraycopy(bytes, unread, bytes, 0, filled - unread);
      filled -= unread;
      unread = 0;
    }
    if (filled == bytes.length - 1) {
      bytes = Arrays.copyOf(bytes, Math.min(2 * bytes.length, Limits.LINE_BYTES + 2));
    }
    try {
      int count = stream.read(bytes, filled, bytes.length - 1 - filled);
      exhausted = count < 0;
      filled += Math.max(count, 0);
      bytesRead += Math.max(count, 0);
      progress = input.progress();
      return !exhausted;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private BadInputException unreadable(IOException e) {
    String cause = e instanceof EOFException ? "the gzip data is cut short" : e.getMessage();
    return input.error("cannot read" + (number > 0 ? " past line " + number : "") + ": " + cause);
  }

  /** The share of the input that lies before the current line's end; NaN for a pipe. */
  public double progress() {
    return progress * (1 - (filled - unread) / (double) Math.max(1, bytesRead));
  }

  /** The first position from {@code p} on that holds neither a space nor a tab. */
  public int skipBlanks(int p) {
    byte[] line = bytes;
    while (line[p] == ' ' || line[p] == '\t') {
      p++;
    }
    return p;
  }

  /** The line from {@code from} on, quoted for a message. */
  public String rest(int from) {
    return Quoted.text(text(from, end).strip());
  }

  public String text(int from, int to) {
    return text(bytes, from, to);
  }

  public String text(byte[] source, int from, int to) {
    String text = new String(source, from, to - from, UTF_8);
    if (text.indexOf('\ufffd') >= 0) {
      try {
        UTF_8.newDecoder().decode(ByteBuffer.wrap(source, from, to - from));
      } catch (CharacterCodingException e) {
        throw error(
            Quoted.text(text) + " is not UTF-8. Give its encoding, such as --encoding cp1252");
      }
    }
    return text;
  }

  public BadInputException error(String cause) {
    return errorAt(number, cause);
  }

  public BadInputException errorAt(long line, String cause) {
    return new BadInputException(input.name + ", line " + line + ": " + cause);
  }

  public BadInputException wrongCount(int found, int expected) {
    return error(found + " values found, " + expected + " expected");
  }

  public BadInputException tooManyColumns() {
    return error("there are more columns than the limit of " + Limits.COLUMNS);
  }

  /** An error in a column, which is counted from 0 here and from 1 in the message. */
  public BadInputException error(int column, String name, String cause) {
    return new BadInputException(
        "%s, line %d, column %d (%s): %s"
            .formatted(input.name, number, column + 1, Quoted.text(name), cause));
  }
}

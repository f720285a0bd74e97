package arknn.io.plan;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Locale;
import org.apache.lucene.analysis.standard.StandardTokenizerImpl;

/**
 * Splits text into words in lower case. ASCII blanks and punctuation always part words. A run with
 * any other character goes to Lucene, which knows Unicode's word boundaries: there each Chinese
 * character and each emoji is a word.
 */
final class WordSplitter {
  /** Longer words are cut, so that a vocabulary's size bounds its memory. */
  static final int LONGEST = 48;

  private static final char[] FOLDED = new char[128]; // 0 for what parts words.

  static {
    for (char c = 0; c < FOLDED.length; c++) {
      FOLDED[c] = Character.isLetterOrDigit(c) || c == '_' ? Character.toLowerCase(c) : 0;
    }
  }

  /** Takes each word, in an array that is reused. */
  interface Sink {
    void accept(char[] word, int length);
  }

  private final char[] word = new char[LONGEST];
  private UnicodeWords unicode; // Made on demand, so that plain English never loads Lucene.

  void split(String text, Sink sink) {
    int length = 0;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= FOLDED.length && !partsWords(c)) {
        i = splitRun(text, start, sink);
      } else if (c < FOLDED.length && FOLDED[c] != 0) {
        if (length < LONGEST) {
          word[length++] = FOLDED[c];
        }
        continue;
      } else if (length > 0) {
        sink.accept(word, singular(length));
      }
      length = 0;
      start = i + 1;
    }
    if (length > 0) {
      sink.accept(word, singular(length));
    }
  }

  /** The word's length without a plural's s, so that "dramas" finds "drama". "This" keeps its s. */
  private int singular(int length) {
    boolean plural = length > 3 && word[length - 1] == 's' && "siu".indexOf(word[length - 2]) < 0;
    return plural ? length - 1 : length;
  }

  /** Typographic dashes and quotes part words as their ASCII forms do. */
  private static boolean partsWords(char c) {
    return c < FOLDED.length ? FOLDED[c] == 0 : (c >= '\u2010' && c <= '\u2027') || c == '\u00a0';
  }

  /** Returns where the run ends. */
  private int splitRun(String text, int start, Sink sink) {
    int end = start;
    while (end < text.length() && !partsWords(text.charAt(end))) {
      end++;
    }
    unicode = unicode == null ? new UnicodeWords() : unicode;
    String run = Normalizer.normalize(text.substring(start, end), Normalizer.Form.NFKC);
    unicode.split(run.toLowerCase(Locale.ROOT), word, sink);
    return end;
  }

  private static final class UnicodeWords {
    private final StandardTokenizerImpl scanner = new StandardTokenizerImpl(null);

    void split(String run, char[] word, Sink sink) {
      scanner.yyreset(new StringReader(run));
      try {
        for (int type; (type = scanner.getNextToken()) != StandardTokenizerImpl.YYEOF; ) {
          int end = scanner.yychar() + scanner.yylength();
          // Thai and its neighbours have no spaces, so overlapping pieces stand for their words.
          int piece = type == StandardTokenizerImpl.SOUTH_EAST_ASIAN_TYPE ? 3 : scanner.yylength();
          int length = Math.min(Math.min(piece, scanner.yylength()), LONGEST);
          for (int from = scanner.yychar();
              from == scanner.yychar() || from + piece <= end;
              from++) {
            run.getChars(from, from + length, word, 0);
            sink.accept(word, length);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}

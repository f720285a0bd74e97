package arknn.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Distinct words in the order of their arrival, to be looked up by their bytes. */
public final class Words {
  /** Up to this many words, comparing bytes beats making a string to hash. */
  private static final int FEW = 8;

  private final List<String> words = new ArrayList<>();
  private final Map<String, Integer> indices = new HashMap<>();
  private final byte[][] firstFew = new byte[FEW][];

  public static Words of(List<String> distinct) {
    Words words = new Words();
    for (String word : distinct) {
      words.add(word);
    }
    return words;
  }

  /** The text with accents in one form, no-break spaces as spaces, and no blanks around it. */
  public static String plain(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC).replace('\u00a0', ' ').strip();
  }

  /** Adds a word, unless it is there already. */
  public boolean add(String word) {
    if (indices.putIfAbsent(word, words.size()) != null) {
      return false;
    }
    if (words.size() < FEW) {
      firstFew[words.size()] = word.getBytes(UTF_8);
    }
    return words.add(word);
  }

  public int size() {
    return words.size();
  }

  public List<String> list() {
    return words;
  }

  public int indexOf(String word) {
    return indices.getOrDefault(word, -1);
  }

  public int indexOf(byte[] bytes, int from, int to) {
    if (words.size() > FEW) {
      return indexOf(new String(bytes, from, to - from, UTF_8));
    }
    for (int i = 0; i < words.size(); i++) {
      if (firstFew[i].length == to - from && startsAt(firstFew[i], bytes, from)) {
        return i;
      }
    }
    return -1;
  }

  /** On words this short, a plain loop beats Arrays.equals. */
  private static boolean startsAt(byte[] word, byte[] bytes, int from) {
    for (int i = 0; i < word.length; i++) {
      if (word[i] != bytes[from + i]) {
        return false;
      }
    }
    return true;
  }
}

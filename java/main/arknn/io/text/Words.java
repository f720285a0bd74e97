package arknn.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import arknn.data.Labels;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Distinct words in the order of their arrival, to be looked up by their bytes. */
public final class Words {
  /** Up to this many words, comparing bytes beats making a string to hash. */
  private static final int FEW = 8;

  private static final Set<String> ABSENT_WORDS = Set.of("0", "0.0", "false", "f", "no", "n");

  private final List<String> words = new ArrayList<>();
  private final Map<String, Integer> indices = new HashMap<>();
  private final byte[][] firstFew = new byte[FEW][];
  private final Map<String, Integer> usualForms = new HashMap<>(); // Filled only when asked.
  private int normalised;

  public static Words of(List<String> distinct) {
    Words words = new Words();
    for (String word : distinct) {
      words.add(word);
    }
    return words;
  }

  /** The text with accents in one form, no-break spaces as spaces, and no blanks around it. */
  public static String plain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).replace('\u00a0', ' ').strip();
      }
    }
    return text.strip();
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

  /** As {@link #indexOf(String)}, but a word may also be in another of its {@link #usual} forms. */
  public int find(String word) {
    int exact = indexOf(word);
    if (exact >= 0) {
      return exact;
    }
    for (; normalised < words.size(); normalised++) {
      usualForms.putIfAbsent(usual(words.get(normalised)), normalised);
    }
    return usualForms.getOrDefault(usual(word), -1);
  }

  /** Keeps only the first {@code size} words. */
  public void truncate(int size) {
    while (words.size() > size) {
      indices.remove(words.remove(words.size() - 1));
    }
    usualForms.clear();
    normalised = 0;
  }

  /**
   * The one form of a value that programs write in several ways: 01, 1.0, +1 and TRUE are all 1.
   * Letter case and fractions stay, as a and A or the versions 1.1 and 1.10 may differ.
   */
  public static String usual(String value) {
    String text = plain(value);
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return text.length() == 4 ? "1" : "0";
    }
    int end = text.endsWith(".0") ? text.length() - 2 : text.length();
    int first = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    for (int i = first; i < end; i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return text;
      }
    }
    if (first >= end) {
      return text;
    }
    while (first < end - 1 && text.charAt(first) == '0') {
      first++;
    }
    return text.startsWith("-") ? "-" + text.substring(first, end) : text.substring(first, end);
  }

  /** The order of categories and classes: numbers by their values, before all other text. */
  public static int compare(String some, String other) {
    Decimals decimals = new Decimals('.');
    int byValue = Double.compare(decimals.parse(some), decimals.parse(other));
    return byValue != 0 ? byValue : some.compareTo(other);
  }

  /** 1 for a word such as "yes", 0 for one such as "no", and -1 for any other. */
  public static int truth(String word) {
    if (Labels.meansPresent(word)) {
      return 1;
    }
    return ABSENT_WORDS.contains(word.toLowerCase(Locale.ROOT)) ? 0 : -1;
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

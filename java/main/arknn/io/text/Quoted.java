package arknn.io.text;

import java.util.List;

/** Text from a file, made short and harmless enough for a message on a terminal. */
public final class Quoted {
  private static final int MOST_CHARACTERS = 60;
  private static final int MOST_NAMES = 8;

  private Quoted() {}

  public static String text(String text) {
    boolean cut = text.length() > MOST_CHARACTERS;
    String shown = cut ? text.substring(0, MOST_CHARACTERS) + "..." : text;
    return "'" + shown.replaceAll("[\\p{Cc}\\p{Cs}]", "?") + "'";
  }

  /** The first few names, and how many more there are. */
  public static String list(List<String> names) {
    List<String> shown = names.stream().limit(MOST_NAMES).map(Quoted::text).toList();
    int more = names.size() - shown.size();
    return String.join(", ", shown) + (more > 0 ? " and " + more + " more" : "");
  }
}

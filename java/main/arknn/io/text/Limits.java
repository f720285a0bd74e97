package arknn.io.text;

/**
 * Sizes far above those of real files. Input past one is refused before it costs time or memory.
 */
public final class Limits {
  public static final int LINE_BYTES = 64 << 20;
  public static final int COLUMNS = 5_000_000;
  public static final int CATEGORIES = 1_000_000;
  public static final int XML_DEPTH = 200;

  private Limits() {}
}

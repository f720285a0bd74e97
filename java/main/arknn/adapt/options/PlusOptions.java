package arknn.adapt.options;

import com.github.javacliparser.IntOption;

/** The options that ARkNNPlus has for one class and for many labels alike. */
public final class PlusOptions {
  private PlusOptions() {}

  public static IntOption neighbours() {
    return CountOptions.neighbours(24);
  }

  public static IntOption windowSize() {
    return CountOptions.of("windowSize", 'w', "The most rows kept.", 20_000);
  }
}

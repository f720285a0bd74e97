package arknn.adapt.options;

import com.github.javacliparser.IntOption;

/** Options that take any whole number from 1 up. */
public final class CountOptions {
  private CountOptions() {}

  public static IntOption of(String name, char flag, String purpose, int preset) {
    return new IntOption(name, flag, purpose, preset, 1, Integer.MAX_VALUE);
  }

  public static IntOption neighbours(int preset) {
    return of("k", 'k', "The number of neighbours.", preset);
  }
}

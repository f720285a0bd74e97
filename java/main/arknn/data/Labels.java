package arknn.data;

import arknn.state.Archive;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;

/**
 * A row's labels, immutable: each is present, absent or missing. A single-label row has one label
 * for each class, with its own class present, or all of them missing.
 */
public final class Labels {
  private static final Set<String> PRESENT_WORDS = Set.of("1", "1.0", "true", "t", "yes", "y");

  private final int count;
  private final long[] present;
  private final long[] missing; // Null when every label is known.

  /** Takes over both {@link Bits} sets, which must not overlap; {@code missing} may be null. */
  public Labels(int count, long[] present, long[] missing) {
    this.count = count;
    this.present = present;
    // Before a stream has any label, an empty set is all that can mark a row as unlabelled.
    this.missing = missing == null || (count > 0 && Bits.count(missing) == 0) ? null : missing;
  }

  public static Labels of(int count, int... present) {
    Builder builder = new Builder(count);
    for (int label : present) {
      builder.set(label, 1);
    }
    return builder.build();
  }

  public static Labels unknown(int count) {
    long[] missing = new long[Bits.words(count)];
    Arrays.fill(missing, -1L);
    if (count % Long.SIZE != 0) {
      missing[missing.length - 1] >>>= Long.SIZE - count % Long.SIZE;
    }
    return new Labels(count, new long[missing.length], missing);
  }

  /** Whether the row is unlabelled. That differs from having no tags, even if none exists yet. */
  public boolean isUnknown() {
    return missing != null && knownCount() == 0;
  }

  /** The same labels among {@code wider} ones. */
  public Labels widened(int wider) {
    if (wider <= count) {
      return this;
    }
    int words = Bits.words(wider);
    return isUnknown()
        ? unknown(wider)
        : new Labels(
            wider,
            Arrays.copyOf(present, words),
            missing == null ? null : Arrays.copyOf(missing, words));
  }

  /** Whether a label's value in a file, such as "1" or "TRUE", says that it is present. */
  public static boolean meansPresent(String word) {
    return PRESENT_WORDS.contains(word.toLowerCase(Locale.ROOT));
  }

  /** The number of labels, whatever their values. Any that a stream gains later are absent. */
  public int count() {
    return count;
  }

  public boolean has(int label) {
    return label < count && Bits.get(present, label);
  }

  public boolean isKnown(int label) {
    return missing == null || label >= count || !Bits.get(missing, label);
  }

  public int knownCount() {
    return missing == null ? count : count - Bits.count(missing);
  }

  /** 1, 0, or NaN for a missing label. */
  public double value(int label) {
    return isKnown(label) ? (has(label) ? 1 : 0) : Double.NaN;
  }

  /** The present labels as a {@link Bits} set. The caller must not change it. */
  public long[] present() {
    return present;
  }

  /** One word of the set of missing labels. */
  public long missingWord(int word) {
    return missing == null || word >= missing.length ? 0 : missing[word];
  }

  /** The class of a single-label row, or -1 if it is missing. */
  public int first() {
    return Bits.next(present, 0);
  }

  /** Saves {@code y}, or ignores it and loads; see {@link Archive}. */
  public static Labels persist(Archive archive, Labels y) {
    boolean loading = archive.isLoading();
    int count = archive.integer(loading ? 0 : y.count);
    long[] present = archive.longs(loading ? null : y.present);
    long[] missing = archive.longs(loading ? null : y.missing);
    return loading ? new Labels(count, present, missing) : y;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Labels that
        && count == that.count
        && Arrays.equals(present, that.present)
        && Arrays.equals(missing, that.missing);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(present);
  }

  /** Collects one row's labels after another; those not set are absent. */
  public static final class Builder {
    private final int count;
    private long[] present;
    private long[] missing;

    public Builder(int count) {
      this.count = count;
      this.present = new long[Bits.words(count)];
    }

    /** The value 1 is present, NaN is missing, and any other is absent. */
    public void set(int label, double value) {
      Bits.set(present, label, value == 1);
      if (Double.isNaN(value)) {
        if (missing == null) {
          missing = new long[present.length];
        }
        Bits.set(missing, label, true);
      }
    }

    public Labels build() {
      Labels built = new Labels(count, present, missing);
      present = new long[present.length];
      missing = null;
      return built;
    }
  }
}

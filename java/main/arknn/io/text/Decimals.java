package arknn.io.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigInteger;

/**
 * Parses decimal numbers straight from bytes, to the same bits as {@link Double#parseDouble}.
 *
 * <p>Short numbers take one exact multiplication or division (Clinger 1990). Those of up to 18
 * digits take one 64-bit product (Lemire 2021). The JDK gets the rest.
 */
public final class Decimals {
  private static final int MAX_DIGITS = 18;
  private static final double[] EXACT_POWERS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  /** Where the last number ended; where it began if there was none. */
  public int end;

  private final byte mark;

  /** The mark is the decimal point or the decimal comma. */
  public Decimals(char mark) {
    this.mark = (byte) mark;
  }

  /** The number that is the whole text, or NaN. */
  public double parse(String text) {
    byte[] bytes = (text + "\n").getBytes(ISO_8859_1);
    double number = scan(bytes, 0);
    return end == bytes.length - 1 ? number : Double.NaN;
  }

  /** The number that begins at {@code from}, or NaN. Some other byte must follow it. */
  public double scan(byte[] bytes, int from) {
    int p = from;
    boolean negative = bytes[p] == '-';
    if (negative || bytes[p] == '+') {
      p++;
    }
    int first = p;
    long digits = 0;
    for (int digit; (digit = bytes[p] - '0') >= 0 && digit <= 9; p++) {
      digits = 10 * digits + digit;
    }
    int count = p - first;
    int exponent = 0;
    if (bytes[p] == mark) {
      int fraction = ++p;
      for (int digit; (digit = bytes[p] - '0') >= 0 && digit <= 9; p++) {
        digits = 10 * digits + digit;
      }
      exponent = fraction - p;
      count -= exponent;
    }
    if (count == 0) {
      end = from;
      return Double.NaN;
    }
    end = p;
    double value =
        count <= 15 && (bytes[p] | 0x20) != 'e'
            ? (double) digits / EXACT_POWERS[-exponent]
            : scaled(bytes, first, digits, count, exponent);
    return negative ? -value : value;
  }

  private double scaled(byte[] bytes, int first, long digits, int count, int exponent) {
    for (int p = first; bytes[p] == '0' || bytes[p] == mark; p++) {
      count -= bytes[p] == '0' ? 1 : 0;
      if (p + 1 == end) {
        break;
      }
    }
    long power = (long) exponent + scanExponent(bytes);
    double value = Double.NaN;
    if (count <= MAX_DIGITS && Math.abs(power) <= Powers.RANGE) {
      int exact = (int) Math.abs(power);
      if (digits == 0) {
        value = 0;
      } else if (digits < 1L << 53 && exact < EXACT_POWERS.length) {
        double whole = (double) digits;
        value = power < 0 ? whole / EXACT_POWERS[exact] : whole * EXACT_POWERS[exact];
      } else {
        value = Powers.times(digits, (int) power);
      }
    }
    if (Double.isNaN(value)) {
      String text = new String(bytes, first, end - first, ISO_8859_1);
      return Double.parseDouble(text.replace((char) mark, '.'));
    }
    return value;
  }

  private int scanExponent(byte[] bytes) {
    if ((bytes[end] | 0x20) != 'e') {
      return 0;
    }
    boolean negative = bytes[end + 1] == '-';
    int p = end + (negative || bytes[end + 1] == '+' ? 2 : 1);
    int exponent = 0;
    for (int digit; (digit = bytes[p] - '0') >= 0 && digit <= 9; end = ++p) {
      exponent = Math.min(10 * exponent + digit, 2 * Limits.LINE_BYTES);
    }
    return negative ? -exponent : exponent;
  }

  /** Powers of ten, cut to their top 63 bits. Built only when a file has long numbers. */
  private static final class Powers {
    static final int RANGE = 64;
    private static final int HEADROOM = 320;
    private static final long[] TOP_BITS = new long[2 * RANGE + 1];
    private static final int[] SHIFTS = new int[2 * RANGE + 1];

    static {
      BigInteger one = BigInteger.ONE.shiftLeft(HEADROOM);
      for (int power = -RANGE; power <= RANGE; power++) {
        BigInteger ten = BigInteger.TEN.pow(Math.abs(power));
        BigInteger scaled = power < 0 ? one.divide(ten) : one.multiply(ten);
        int cut = scaled.bitLength() - 63;
        TOP_BITS[power + RANGE] = scaled.shiftRight(cut).longValue();
        SHIFTS[power + RANGE] = cut - HEADROOM;
      }
    }

    /** digits x 10^power, or NaN when the bits that were cut could change the rounding. */
    static double times(long digits, int power) {
      int shift = Long.numberOfLeadingZeros(digits) - 1;
      long low = Math.multiplyHigh(digits << shift, TOP_BITS[power + RANGE]);
      // The exact product lies in [low, low + 2), and rounding is monotonic.
      double rounded = (double) low;
      if (rounded != (double) (low + 2)) {
        return Double.NaN;
      }
      return Math.scalb(rounded, 64 + SHIFTS[power + RANGE] - shift);
    }
  }
}

package arknn.learn.plus;

/** Quick curves in plain arithmetic, which gives the same bits on every JVM; Math.exp does not. */
final class Curves {
  /** The greatest logit that {@link #sigmoid} takes. */
  static final float SUREST = 12;

  private static final float LN_2 = 0.6931472f;
  private static final int ROOT_HALF_BITS = 0x3f3504f3;
  private static final float ROUNDER = 0x1.8p23f; // Adding it rounds to a whole number.

  private Curves() {}

  /** For a positive, normal {@code x}; good to six digits. */
  static float log(float x) {
    int bits = Float.floatToRawIntBits(x);
    int exponent = (bits - ROOT_HALF_BITS) >> 23;
    float near1 = Float.intBitsToFloat(bits - (exponent << 23));
    float t = (near1 - 1) / (near1 + 1);
    float square = t * t;
    return exponent * LN_2 + t * (2 + square * (2f / 3 + square * (2f / 5 + square * (2f / 7))));
  }

  /** For {@code x} up to 80, good to four digits; it stays at exp(-40) below -40. */
  static float exp(float x) {
    float bounded = x < -40 ? -40 : x;
    float rounded = bounded * (1 / LN_2) + ROUNDER;
    float power = Float.intBitsToFloat((Float.floatToRawIntBits(rounded) + 127) << 23);
    return power * series(bounded - (rounded - ROUNDER) * LN_2);
  }

  /** Turns the first {@code count} logits into chances that add up to 1. */
  static void softmax(float[] values, int count) {
    float greatest = -Float.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      greatest = values[i] > greatest ? values[i] : greatest;
    }
    float total = 0;
    for (int i = 0; i < count; i++) {
      values[i] = exp(values[i] - greatest);
      total += values[i];
    }
    for (int i = 0; i < count; i++) {
      values[i] /= total;
    }
  }

  private static float series(float x) {
    return 1 + x * (1 + x * (0.5f + x * (1f / 6 + x * (1f / 24))));
  }

  /** Like the two below, it has no branch, so that loops over labels are vectorised. */
  static float sigmoid(float logit) {
    float odds = series(logit * (-1f / 16));
    odds *= odds;
    odds *= odds;
    odds *= odds;
    return 1 / (1 + odds * odds);
  }

  /** For {@code x} within a million times the bound. */
  static float clip(float x, float bound) {
    return 0.5f * (Math.abs(x + bound) - Math.abs(x - bound));
  }

  /** Spreads out shares near 0 and 1 as a logit would, but stays within ±1. */
  static float stretch(float share) {
    return sqrt(sqrt(share + 0.003f)) - sqrt(sqrt(1.003f - share));
  }

  static float sqrt(float x) {
    return (float) Math.sqrt(x);
  }
}

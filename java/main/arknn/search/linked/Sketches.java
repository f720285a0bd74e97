package arknn.search.linked;

/**
 * The signs of a wide dense part, a bit for each place. The share of bits that two rows have alike
 * estimates their cosine, from a thirty-second of the memory.
 */
final class Sketches {
  /** Fewer signs say too little. */
  private static final int LEAST_PLACES = 48;

  private static final int MOST_BITS = 512;

  /** The last slot gets this much more than the first, or equal rows would all be picked. */
  private static final float RISE = 0.002f;

  private final int bits;
  private final long[][] words; // By word, of which there is an even number, and then by slot.

  Sketches(int places, int capacity) {
    bits = places < LEAST_PLACES ? 0 : Math.min(places, MOST_BITS);
    words = new long[2 * ((bits + 127) / 128)][capacity];
  }

  boolean isEmpty() {
    return bits == 0;
  }

  /** Takes over the rows of one with the same places and fewer slots. */
  void copyFrom(Sketches other) {
    for (int word = 0; word < words.length; word++) {
      System.arraycopy(other.words[word], 0, words[word], 0, other.words[word].length);
    }
  }

  void set(int slot, float[] dense) {
    for (int word = 0; word < words.length; word++) {
      words[word][slot] = signs(dense, word);
    }
  }

  /** Zeroes a slot's bits, as they are after loading. */
  void clear(int slot) {
    for (long[] word : words) {
      word[slot] = 0;
    }
  }

  private long signs(float[] dense, int word) {
    long signs = 0;
    int step = (int) (((long) dense.length << 8) / bits); // In 256ths, to spread over all places.
    for (int bit = Long.SIZE * word; bit < Math.min(bits, Long.SIZE * (word + 1)); bit++) {
      signs |=
          (long) (Float.floatToRawIntBits(dense[(int) (((long) bit * step) >> 8)]) >>> 31) << bit;
    }
    return signs;
  }

  /** Adds {@code weight} times the estimated cosine, plus 1 to keep it positive, to each sum. */
  void accumulate(float[] dense, float weight, int size, float[] sums) {
    for (int word = 0; word < words.length; word += 2) {
      float start = word == 0 ? 2 * weight : 0;
      accumulatePair(word, dense, start, -2 * weight / bits, size, sums);
    }
  }

  private void accumulatePair(
      int word, float[] dense, float start, float perBit, int size, float[] sums) {
    long[] first = words[word];
    long[] second = words[word + 1];
    long a = signs(dense, word);
    long b = signs(dense, word + 1);
    float rise = word == 0 ? RISE / size : 0;
    float raised = 0;
    for (int slot = 0; slot < size; slot++, raised += rise) {
      int unlike = Long.bitCount(first[slot] ^ a) + Long.bitCount(second[slot] ^ b);
      sums[slot] += start + raised + perBit * unlike;
    }
  }
}

package arknn.learn.ageing;

import arknn.search.Slots;
import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * The weights of a window's rows, by slot. Each is faded by itself: one shared scale would round
 * differently, and so break ties differently.
 */
final class FadingWeights {
  /** An empty slot is never the lightest. */
  private static final double EMPTY = Double.POSITIVE_INFINITY;

  private double[] weights = {};
  private int[] found = {};

  void grow(int capacity) {
    int before = weights.length;
    weights = Arrays.copyOf(weights, capacity);
    Arrays.fill(weights, before, capacity, EMPTY);
    found = new int[capacity + 1];
  }

  double of(int slot) {
    return weights[slot];
  }

  void set(int slot, double weight) {
    weights[slot] = weight;
  }

  void clear(int slot) {
    weights[slot] = EMPTY;
  }

  /** Multiplies every weight by a positive factor, and returns the least. */
  double fade(double factor, Slots slots) {
    return Kernels.active().scale(weights, slots.limit(), factor);
  }

  /** Counts the rows that weigh at most {@code bound}; {@link #found} gives their slots. */
  int findAtMost(double bound, Slots slots) {
    return Kernels.active().collectAtMost(weights, slots.limit(), bound, found);
  }

  int found(int i) {
    return found[i];
  }

  int oldestAtMost(double bound, Slots slots) {
    int count = findAtMost(bound, slots);
    int oldest = found[0];
    for (int i = 1; i < count; i++) {
      if (slots.arrival(found[i]) < slots.arrival(oldest)) {
        oldest = found[i];
      }
    }
    return oldest;
  }
}

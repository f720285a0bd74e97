package arknn.learn.ageing;

import arknn.search.Slots;
import java.util.Arrays;

/**
 * The weights of a window's rows, by slot. Each is faded by itself: one shared scale would round
 * differently, and so break ties differently.
 *
 * <p>Fading keeps the weights in order, so the lightest row is found in a short list of the light
 * ones, which is drawn up again only when it runs out.
 */
final class FadingWeights {
  private static final double EMPTY = Double.POSITIVE_INFINITY;

  /** The list takes the rows that weigh up to this many times the least. */
  private static final double LIGHT = 1.2;

  private final Slots slots;
  private double[] weights = {};
  private int[] light = {};
  private int[] places = {}; // Where each slot is in the list, plus one; 0 if it is not.
  private int lightCount;
  private double bound = -1; // It fades too. No row outside the list weighs less.

  FadingWeights(Slots slots) {
    this.slots = slots;
  }

  double of(int slot) {
    return weights[slot];
  }

  void set(int slot, double weight) {
    if (slot >= weights.length) {
      grow();
    }
    weights[slot] = weight;
    int place = places[slot];
    if (weight <= bound && place == 0) {
      enlist(slot);
    } else if (weight > bound && place != 0) {
      light[place - 1] = light[--lightCount];
      places[light[place - 1]] = place;
      places[slot] = 0;
    }
  }

  private void grow() {
    int before = weights.length;
    weights = Arrays.copyOf(weights, slots.capacity());
    Arrays.fill(weights, before, weights.length, EMPTY);
    light = Arrays.copyOf(light, weights.length);
    places = Arrays.copyOf(places, weights.length);
  }

  private void enlist(int slot) {
    light[lightCount++] = slot;
    places[slot] = lightCount;
  }

  void clear(int slot) {
    set(slot, EMPTY);
  }

  /** Multiplies every weight by a positive factor. */
  void fade(double factor) {
    if (factor != 1) {
      scale(weights, Math.min(weights.length, slots.limit()), factor);
      bound *= factor;
    }
  }

  /** A loop of its own, which the JIT compiler soon vectorises. */
  private static void scale(double[] values, int length, double factor) {
    for (int i = 0; i < length; i++) {
      values[i] *= factor;
    }
  }

  /** The slot of the lightest row, and of equals the oldest. The window must not be empty. */
  int lightest() {
    int best = lightestListed();
    // Rounding may have brought an unlisted weight down to the bound, where it would tie.
    if (best == Slots.NONE || weights[best] >= bound) {
      listLightRows();
      best = lightestListed();
    }
    return best;
  }

  private int lightestListed() {
    // Weights are not negative, so they order as their bits do, which compare without a branch.
    long least = Long.MAX_VALUE;
    for (int i = 0; i < lightCount; i++) {
      long below = Double.doubleToRawLongBits(weights[light[i]]) - least;
      least += below & (below >> 63);
    }
    int best = Slots.NONE;
    for (int i = 0; i < lightCount; i++) {
      int slot = light[i];
      if (Double.doubleToRawLongBits(weights[slot]) == least
          && (best == Slots.NONE || slots.arrival(slot) < slots.arrival(best))) {
        best = slot;
      }
    }
    return best;
  }

  private void listLightRows() {
    int limit = slots.limit();
    double least = EMPTY;
    for (int slot = 0; slot < limit; slot++) {
      if (weights[slot] < least && weights[slot] > 0) {
        least = weights[slot];
      }
    }
    bound = Math.min(least * LIGHT, Double.MAX_VALUE);
    Arrays.fill(places, 0);
    lightCount = 0;
    for (int slot = 0; slot < limit; slot++) {
      if (weights[slot] <= bound) {
        enlist(slot);
      }
    }
  }
}

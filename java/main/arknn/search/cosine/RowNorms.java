package arknn.search.cosine;

import arknn.data.Bits;
import arknn.search.Shortlist;
import arknn.search.Slots;
import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * What the {@link CosineFilter} keeps for each row: two sums, which are corrected when a range
 * moves, and from them a gain {@code 1 / |v|} and a bias {@code cross / |v|}.
 */
final class RowNorms {
  /** A smaller norm could vanish in floats. */
  static final double LEAST = 1e-10;

  private static final double WORST_CONDITION = 100;

  private final Slots slots;
  private final double[] squares; // Σ (y / span)².
  private final double[] crosses; // Σ c y / span.
  private double shiftSquare; // Σ c².
  private final long[] allZero;

  private final double[] inverses;
  private final float[] gains;
  private final float[] biases;
  private final long[] unscored; // Rows too near the ranges' low corner for floats.
  private double conditionSquared = 1;
  private boolean outdated;

  RowNorms(Slots slots, double shiftSquare) {
    this.slots = slots;
    this.shiftSquare = shiftSquare;
    squares = new double[slots.capacity()];
    crosses = new double[squares.length];
    inverses = new double[squares.length];
    gains = new float[squares.length];
    biases = new float[squares.length];
    Arrays.fill(biases, Shortlist.ABSENT);
    allZero = new long[Bits.words(squares.length)];
    unscored = new long[allZero.length];
  }

  void set(int slot, double square, double cross, boolean isAllZero) {
    squares[slot] = square;
    crosses[slot] = cross;
    Bits.set(allZero, slot, isAllZero);
    derive(slot, inverseNorm(slot));
  }

  void clear(int slot) {
    keep(slot, 0, Shortlist.ABSENT, false);
  }

  void addToShiftSquare(double change) {
    shiftSquare += change;
    outdated = true;
  }

  /** Corrects one row's sums for its value of a feature whose range has moved. */
  void correct(int slot, float value, double squareChange, double crossChange) {
    squares[slot] += squareChange * value * value;
    crosses[slot] += crossChange * value;
    derive(slot, inverseNorm(slot));
  }

  /** The same for the value in every slot. */
  void correct(float[] column, double squareChange, double crossChange) {
    Kernels.active().addQuadratic(column, 0, squareChange, squares, slots.limit());
    if (crossChange != 0) {
      Kernels.active().addQuadratic(column, crossChange, 0, crosses, slots.limit());
    }
    outdated = true;
  }

  /** Brings the gains and biases up to date. */
  void refresh() {
    if (!outdated) {
      return;
    }
    outdated = false;
    conditionSquared = 1;
    int limit = slots.limit();
    takeInverseNorms(limit);
    for (int slot = nextUnscored(0); slot >= 0; slot = nextUnscored(slot + 1)) {
      derive(slot, inverses[slot]);
    }
    // Nearly every row stays scored, and within the present condition. Without shifts its measure
    // is 2.
    for (int slot = 0; slot < limit; slot++) {
      double gain = inverses[slot];
      if (biases[slot] == Shortlist.ABSENT) {
        continue;
      }
      double ownSquared = 2 * (squares[slot] + shiftSquare) * gain * gain;
      if (gain < 1 / LEAST && ownSquared <= (shiftSquare > 0 ? conditionSquared : 4)) {
        gains[slot] = (float) gain;
        biases[slot] = (float) (crosses[slot] * gain);
      } else {
        derive(slot, gain);
      }
    }
  }

  /** A loop of its own, which the JIT compiler vectorises. */
  private void takeInverseNorms(int limit) {
    for (int slot = 0; slot < limit; slot++) {
      inverses[slot] = 1 / Math.sqrt(squares[slot] + shiftSquare + 2 * crosses[slot]);
    }
  }

  private double inverseNorm(int slot) {
    return 1 / Math.sqrt(squares[slot] + shiftSquare + 2 * crosses[slot]);
  }

  private void derive(int slot, double gain) {
    double ownSquared = 2 * (squares[slot] + shiftSquare) * gain * gain;
    if (gain < 1 / LEAST && ownSquared < WORST_CONDITION * WORST_CONDITION) {
      if (ownSquared > conditionSquared && shiftSquare > 0) {
        conditionSquared = ownSquared;
      }
      keep(slot, (float) gain, (float) (crosses[slot] * gain), false);
    } else if (shiftSquare == 0 && Bits.get(allZero, slot)) {
      keep(slot, 0, 0, false);
    } else {
      keep(slot, 0, Shortlist.ABSENT, true);
    }
  }

  private void keep(int slot, float gain, float bias, boolean isUnscored) {
    gains[slot] = gain;
    biases[slot] = bias;
    if (isUnscored != Bits.get(unscored, slot)) {
      Bits.set(unscored, slot, isUnscored);
    }
  }

  float[] gains() {
    return gains;
  }

  float[] biases() {
    return biases;
  }

  double shiftSquare() {
    return shiftSquare;
  }

  /** A bound on {@code (|y / span| + |c|) / |v|} among the scored rows. */
  double condition() {
    return Math.sqrt(conditionSquared);
  }

  int nextUnscored(int slot) {
    return Bits.next(unscored, slot);
  }
}

package arknn.search.linked;

import arknn.simd.Kernels;
import java.util.Arrays;

/**
 * A copy of the narrow dense parts of some rows, by place, which the kernels can compare all at
 * once: the newest rows, and a thin sample of the others, the landmarks. It follows from the window
 * alone, and is brought up to date when it is used.
 */
final class Page {
  private static final int LANDMARKS = 96;

  /** For each position, the cosine of its row's dense part, and that row's slot. */
  final float[] cosines;

  final int[] slots;
  private final int recent;
  private float[][] places = {};
  private long rows;
  private long version = -1;
  private int gap;

  /** Holds the newest {@code recent} rows, a multiple of the kernels' block. */
  Page(int recent) {
    this.recent = recent;
    cosines = new float[recent + LANDMARKS];
    slots = new int[cosines.length];
  }

  /** The position of the row of this age, which is below the number of recent rows. */
  int position(int age) {
    return (int) ((rows - 1 - age) % recent);
  }

  /** Sets the cosines, and returns how many positions are in use, in whole blocks. */
  int compare(float[] query, LinkedWindow window, int reach) {
    update(window, reach);
    int length = gap > 0 ? cosines.length : Kernels.roundUp((int) Math.min(rows, recent));
    Arrays.fill(cosines, 0);
    Kernels.active().addProducts(places, query, places.length, cosines, length);
    return length;
  }

  private void update(LinkedWindow window, int reach) {
    // Rounding the gap between landmarks lets them stay the same for a long time.
    int newGap = reach <= recent ? 0 : reach / LANDMARKS;
    newGap &= -Math.max(1, Integer.highestOneBit(newGap) / 4);
    long behind = window.rows() - rows;
    if (version != window.version() || gap != newGap || behind > 1) {
      gap = newGap;
      version = window.version();
      rebuild(window);
    } else if (behind == 1) {
      rows++;
      if (window.size() < Math.min(rows, recent)) {
        for (float[] place : places) {
          place[position(window.size())] = 0;
        }
        slots[position(window.size())] = 0;
      }
      copy(window, 0, position(0));
      if (gap > 0 && (rows - 1) % gap == 0) {
        copy(window, 0, landmarkPosition(0));
      }
    }
  }

  private void rebuild(LinkedWindow window) {
    if (places.length != window.metric.places()) {
      places = new float[window.metric.places()][cosines.length];
    }
    for (float[] place : places) {
      Arrays.fill(place, 0);
    }
    Arrays.fill(slots, 0);
    rows = window.rows();
    for (int age = 0; age < Math.min(recent, window.size()); age++) {
      copy(window, age, position(age));
    }
    for (int i = 0; gap > 0 && i < LANDMARKS; i++) {
      int age = (int) ((rows - 1) % gap) + i * gap;
      copy(window, age, landmarkPosition(age));
    }
  }

  private int landmarkPosition(int age) {
    return recent + (int) ((rows - 1 - age) / gap % LANDMARKS);
  }

  private void copy(LinkedWindow window, int age, int position) {
    int slot = window.slot(age);
    slots[position] = slot;
    for (int place = 0; place < places.length; place++) {
      places[place][position] = window.unitValue(slot, place);
    }
  }
}

package arknn.search;

import arknn.data.Features;

/** The number of features that a window's arrays have room for. No result depends on it. */
public final class Width {
  /** A table of fixed width soon shows all of it, and spare room would slow its searches. */
  private static final int EXACT_GROWTHS = 8;

  private int features;
  private int growths;

  public Width(int features) {
    this.features = features;
  }

  public int features() {
    return features;
  }

  private static int of(Features x) {
    return x.size() == 0 ? 0 : x.index(x.size() - 1) + 1;
  }

  /** Makes room for a row. Returns whether the owner's arrays must grow. */
  public boolean growFor(Features x) {
    int needed = of(x);
    if (needed <= features) {
      return false;
    }
    features = growths++ < EXACT_GROWTHS ? needed : needed + needed / 4;
    return true;
  }

  /** A query without the features that there is no room for, which no stored row has had. */
  public Features trim(Features x) {
    if (of(x) <= features) {
      return x;
    }
    Features.Builder known = new Features.Builder(x.size());
    for (int p = 0; x.index(p) < features; p++) {
      known.add(x.index(p), x.value(p));
    }
    return known.build();
  }
}

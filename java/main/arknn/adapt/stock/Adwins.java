package arknn.adapt.stock;

import arknn.state.Archive;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import moa.classifiers.core.driftdetection.ADWIN;

/** Saves MOA's {@link ADWIN}, whose state is private and so is reached by reflection. */
public final class Adwins {
  private static final Field DELTA = PrivateFields.one(ADWIN.class, "mdbldelta");
  private static final Field TIME = PrivateFields.one(ADWIN.class, "mintTime");
  private static final Field TOTAL = PrivateFields.one(ADWIN.class, "TOTAL");
  private static final Field VARIANCE = PrivateFields.one(ADWIN.class, "VARIANCE");
  private static final Field WIDTH = PrivateFields.one(ADWIN.class, "WIDTH");
  private static final Field TOP_LEVEL = PrivateFields.one(ADWIN.class, "lastBucketRow");
  private static final Field LEVELS = PrivateFields.one(ADWIN.class, "listRowBuckets");
  private static final Field FIRST = PrivateFields.one(LEVELS.getType(), "head");
  private static final Field NEXT = PrivateFields.one(FIRST.getType(), "next");
  private static final Field BUCKETS = PrivateFields.one(FIRST.getType(), "bucketSizeRow");
  private static final Field TOTALS = PrivateFields.one(FIRST.getType(), "bucketTotal");
  private static final Field VARIANCES = PrivateFields.one(FIRST.getType(), "bucketVariance");

  /** The buckets of 2^i outcomes, oldest first, in the window's exponential histogram. */
  private record Level(int buckets, double[] totals, double[] variances) {
    static Level persist(Archive archive, Level level) {
      Level saved = archive.isLoading() ? new Level(0, null, null) : level;
      return new Level(
          archive.integer(saved.buckets),
          archive.doubles(saved.totals),
          archive.doubles(saved.variances));
    }
  }

  /** The state that the algorithm defines. This is what is saved, however MOA lays it out. */
  private record State(
      double delta, int time, double total, double variance, int width, List<Level> levels) {
    State persist(Archive archive) {
      double savedDelta = archive.real(delta);
      int savedTime = archive.integer(time);
      skipInFormat1(archive, 4);
      double savedTotal = archive.real(total);
      double savedVariance = archive.real(variance);
      int savedWidth = archive.integer(width);
      skipInFormat1(archive, 7);
      List<Level> savedLevels = archive.list(levels, Level::persist);
      return new State(savedDelta, savedTime, savedTotal, savedVariance, savedWidth, savedLevels);
    }

    /** Format 1 also held MOA's constants and statistics, which no answer depends on. */
    private static void skipInFormat1(Archive archive, int words) {
      for (int i = 0; archive.format() == 1 && i < words; i++) {
        archive.integer(0);
      }
    }
  }

  private Adwins() {}

  /** Saves {@code adwin}, or ignores it and loads; see {@link Archive}. */
  public static ADWIN persist(Archive archive, ADWIN adwin) {
    try {
      State state = stateOf(archive.isLoading() ? new ADWIN() : adwin).persist(archive);
      return archive.isLoading() ? restore(state) : adwin;
    } catch (ReflectiveOperationException e) {
      throw PrivateFields.unknownVersion(e);
    }
  }

  private static State stateOf(ADWIN adwin) throws IllegalAccessException {
    List<Level> levels = new ArrayList<>();
    for (Object at = FIRST.get(LEVELS.get(adwin)); at != null; at = NEXT.get(at)) {
      levels.add(
          new Level(BUCKETS.getInt(at), (double[]) TOTALS.get(at), (double[]) VARIANCES.get(at)));
    }
    return new State(
        DELTA.getDouble(adwin),
        TIME.getInt(adwin),
        adwin.getTotal(),
        VARIANCE.getDouble(adwin),
        adwin.getWidth(),
        levels);
  }

  private static ADWIN restore(State state) throws ReflectiveOperationException {
    ADWIN adwin = new ADWIN(state.delta);
    TIME.setInt(adwin, state.time);
    TOTAL.setDouble(adwin, state.total);
    VARIANCE.setDouble(adwin, state.variance);
    WIDTH.setInt(adwin, state.width);
    TOP_LEVEL.setInt(adwin, state.levels.size() - 1);
    Method addLevel = LEVELS.getType().getMethod("addToTail");
    addLevel.setAccessible(true);
    for (int i = 1; i < state.levels.size(); i++) {
      addLevel.invoke(LEVELS.get(adwin));
    }
    Object at = FIRST.get(LEVELS.get(adwin));
    for (Level level : state.levels) {
      BUCKETS.setInt(at, level.buckets);
      TOTALS.set(at, level.totals);
      VARIANCES.set(at, level.variances);
      at = NEXT.get(at);
    }
    return adwin;
  }
}

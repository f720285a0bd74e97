package arknn.learn.guard;

import arknn.state.Archive;

/**
 * The values that one numeric feature is trusted to take, and what becomes of the others.
 *
 * <p>The range starts from a {@link Survey} and then widens, as the papers' does. It differs in
 * four ways, whose thresholds lie beyond anything in the papers' data sets:
 *
 * <ul>
 *   <li>A <em>wild</em> value, very far outside, is moved to the range's end. If wild values keep
 *       coming and a new survey bears them out, the range takes them in.
 *   <li>A far value that comes twice is a <em>sentinel</em>, and counts as missing.
 *   <li>A range that has been much wider than the values for a whole epoch narrows to them.
 *   <li>A range far from 0 is an <em>offset</em> one, and leaves 0 out.
 * </ul>
 *
 * <p>While the range has no width, distances are judged by {@code unit}, the size of the values of
 * the stream's other features.
 */
final class FeatureRange {
  /** A value this many widths outside the range is wild. */
  static final double WILD = 50;

  /** A value this many widths outside is let through, but is not trusted until another follows. */
  private static final double FAR = 8;

  /** A range may be this many times as wide as the values need. */
  private static final double SLACK = 12;

  /** The same once a whole epoch of a dense feature's values has shown what they need. */
  private static final double PROVEN_SLACK = 6;

  /** This many different wild values in a row start a survey. */
  private static final int ALARM = 3;

  /** Wild values as frequent as this may tell labels apart, so they get a place of their own. */
  private static final int FREQUENT_SPIKES = 4;

  final int feature;
  private boolean stoodOut; // A value was wild before the first survey ended.
  private boolean surveyed;
  private Survey survey;
  private Interval trusted = Interval.ZERO;
  private Interval recent = Interval.EMPTY; // Grows no further once it justifies the range.
  private double suspect = Double.NaN; // A far value that has come once.
  private double lastWild = Double.NaN;
  private double earlierWild =
      Double.NaN; // Data often has two codes, as for "unknown" and "refused".
  private double typical;
  private boolean dense;
  private boolean offset;
  private double origin;
  private int wildStreak;
  private int spikes; // The different wild values, halved at each epoch.
  private boolean spiky;
  private boolean hadGap;
  private boolean alarmed;
  private boolean mayNarrow;
  private boolean shrunk; // Stored rows may lie outside the range.

  FeatureRange(int feature, long row) {
    this.feature = feature;
    survey = new Survey(row);
  }

  /** What a learner should see in place of a value, or NaN if the value counts as missing. */
  double admitted(double value, double unit) {
    if (trusted.holds(value)) {
      return value;
    }
    if (isSentinel(value)) {
      return Double.NaN;
    }
    return isWild(value, unit) ? atEnd(value, unit) : value;
  }

  /** The same for a value that is already stored. */
  double readmitted(double value, double unit) {
    boolean outside = shrunk && trusted.width() > 0 && !trusted.holds(value) && !isSentinel(value);
    return outside ? atEnd(value, unit) : admitted(value, unit);
  }

  /** What stands in for a missing value. */
  double fill(double unit) {
    if (surveyed) {
      return typical;
    }
    double median = survey.median(new Interval(-WILD * unit, WILD * unit));
    return survey.isDense() && !Double.isNaN(median) ? median : 0;
  }

  private boolean isFar(double value) {
    return trusted.width() > 0 && trusted.distance(value) > FAR * trusted.width();
  }

  private boolean isSentinel(double value) {
    return (value == lastWild || value == earlierWild || value == suspect) && isFar(value);
  }

  private boolean isWild(double value, double unit) {
    Interval passed = trusted.with(suspect);
    return passed.distance(value) > WILD * (passed.width() > 0 ? passed.width() : unit);
  }

  private double atEnd(double value, double unit) {
    if (trusted.width() == 0) {
      return value > trusted.high() ? trusted.high() + unit : trusted.low();
    }
    double margin = spiky ? trusted.width() : 0;
    return value > trusted.high() ? trusted.high() + margin : trusted.low() - margin;
  }

  /** The values that pass as they are and teach nothing, so that a caller may skip them. */
  Interval calm() {
    if (survey != null || wildStreak > 0) {
      return Interval.EMPTY;
    }
    return isJustified()
        ? trusted
        : new Interval(
            Math.max(recent.low(), trusted.low()), Math.min(recent.high(), trusted.high()));
  }

  private boolean isJustified() {
    double slack = dense ? PROVEN_SLACK : SLACK;
    return recent.low() <= recent.high() && slack * spread() >= trusted.with(suspect).width();
  }

  private double spread() {
    return dense || recent.width() > 0 ? recent.width() : recent.with(0).width();
  }

  /** Learns from a trained row's value, which is NaN if it is missing. */
  void observe(double value, double unit, long row) {
    if (Double.isNaN(value)) {
      hadGap = true;
      if (survey != null) {
        survey.skipRow();
      }
      return;
    }
    if (survey != null) {
      survey.add(value, row);
    }
    if (!surveyed) {
      stoodOut |= isWild(value, unit);
    } else {
      judge(value, unit);
      if (wildStreak >= ALARM && !alarmed) {
        alarmed = true;
        survey = new Survey(row + 1);
      }
    }
  }

  private void judge(double value, double unit) {
    if (trusted.holds(value)) {
      wildStreak = 0;
      recent = recent.with(value);
    } else if (isSentinel(value)) {
      hadGap = true;
      // A feature that moves to a new level may take only two values there.
      if (value == earlierWild) {
        remember(value);
        wildStreak++;
      }
      if (value == suspect) {
        remember(suspect);
        suspect = Double.NaN;
        shrunk = true;
      }
    } else if (isWild(value, unit)) {
      if (value != lastWild) {
        remember(value);
        wildStreak++;
        spiky |= ++spikes >= FREQUENT_SPIKES;
      }
    } else {
      wildStreak = 0;
      recent = recent.with(value);
      if (isFar(value) && Double.isNaN(suspect)) {
        suspect = value;
      } else {
        trusted = trusted.with(value);
        if (!isFar(suspect)) {
          trusted = trusted.with(suspect);
          suspect = Double.NaN;
        }
      }
    }
  }

  private void remember(double wild) {
    earlierWild = lastWild;
    lastWild = wild;
  }

  /** Starts a survey if the range may be too wide, or if gaps need a fresh typical value. */
  void endEpoch(long row) {
    spikes /= 2;
    if (spiky && spikes == 0) {
      spiky = false;
      shrunk = true;
    }
    if (surveyed && survey == null) {
      mayNarrow = !isJustified() && spread() > 0;
      survey = mayNarrow || hadGap ? new Survey(row) : null;
      recent = isJustified() ? Interval.EMPTY : recent;
      hadGap = false;
    }
  }

  boolean needsReview() {
    return shrunk || (survey != null && survey.isFull());
  }

  /** Acts on a finished survey. Returns whether stored rows must now be {@link #readmitted}. */
  boolean review(double unit) {
    if (survey != null && survey.isFull()) {
      dense = survey.isDense();
      if (!surveyed) {
        start(unit);
      } else if (alarmed) {
        takeIn(survey.core(Double.POSITIVE_INFINITY));
      } else if (mayNarrow) {
        narrow();
      }
      double median = survey.median(trusted);
      typical = !dense && !offset ? 0 : Double.isNaN(median) ? trusted.low() : median;
      survey = null;
      wildStreak = 0;
      alarmed = false;
      mayNarrow = false;
    }
    return shrunk;
  }

  /** Trusts the survey's core, then judges the other values from the nearest outwards. */
  private void start(double unit) {
    surveyed = true;
    trusted = survey.core(WILD * unit);
    recent = trusted;
    int below = -1;
    while (below + 1 < Survey.SIZE && survey.value(below + 1) < trusted.low()) {
      below++;
    }
    for (int above = below + 1; below >= 0 || above < Survey.SIZE; ) {
      boolean down =
          above == Survey.SIZE
              || (below >= 0
                  && trusted.distance(survey.value(below)) < trusted.distance(survey.value(above)));
      judge(survey.value(down ? below-- : above++), unit);
    }
    placeOrigin(SLACK);
    shrunk |= offset || hadGap || !Double.isNaN(lastWild);
  }

  /**
   * Accepts the values that raised an alarm. If the feature was stuck until then, they replace it.
   */
  private void takeIn(Interval core) {
    if (trusted.width() == 0 && core.width() > 0) {
      remember(trusted.low());
      trusted = core;
      recent = core;
      placeOrigin(SLACK);
      shrunk = true;
    } else if (trusted.width() == 0 || isFar(core.low()) || isFar(core.high())) {
      trusted = trusted.with(core.low()).with(core.high());
      recent = recent.with(core.low()).with(core.high());
    } else {
      return;
    }
    spikes = 0;
    spiky = false;
  }

  private void narrow() {
    recent = dense ? recent : recent.with(0);
    if (!isJustified() && recent.width() > 0) {
      trusted = recent;
      suspect = Double.NaN;
      placeOrigin(PROVEN_SLACK);
      shrunk = true;
    }
  }

  private void placeOrigin(double slack) {
    double width = trusted.width() > 0 ? trusted.with(suspect).width() : 1;
    offset = dense && trusted.with(0).width() > slack * width;
    origin = offset ? trusted.low() : 0;
    trusted = offset ? trusted : trusted.with(0);
  }

  /** Hears that all stored rows have been {@link #readmitted}. */
  void settle() {
    shrunk = false;
  }

  /** Whether the values lie so far from 0 that a 0 must be judged like any other value. */
  boolean isOffset() {
    return offset;
  }

  /** Where an offset range began. */
  double origin() {
    return origin;
  }

  /** Whether the feature is too rare, and its values too ordinary, to be worth a range. */
  boolean isRare(long row) {
    return !surveyed && !stoodOut && !needsReview() && survey.isStalled(row);
  }

  /** Whether nothing would be lost if this feature made room for another. */
  boolean isIdle() {
    return !offset && !needsReview() && (!surveyed || recent.low() > recent.high());
  }

  /** Saves {@code saved}, or ignores it and loads; see {@link Archive}. */
  static FeatureRange persist(Archive archive, FeatureRange saved) {
    int feature = archive.integer(archive.isLoading() ? 0 : saved.feature);
    FeatureRange range = archive.isLoading() ? new FeatureRange(feature, 0) : saved;
    range.persist(archive);
    return range;
  }

  private void persist(Archive archive) {
    stoodOut = archive.flag(stoodOut);
    surveyed = archive.flag(surveyed);
    survey = Survey.persist(archive, survey);
    trusted = trusted.persist(archive);
    recent = recent.persist(archive);
    suspect = archive.real(suspect);
    lastWild = archive.real(lastWild);
    earlierWild = archive.real(earlierWild);
    typical = archive.real(typical);
    dense = archive.flag(dense);
    offset = archive.flag(offset);
    origin = archive.real(origin);
    wildStreak = archive.integer(wildStreak);
    spikes = archive.integer(spikes);
    spiky = archive.flag(spiky);
    hadGap = archive.flag(hadGap);
    alarmed = archive.flag(alarmed);
    mayNarrow = archive.flag(mayNarrow);
    shrunk = archive.flag(shrunk);
  }
}

package moa.streams.drift;

import arknn.adapt.MoaStreamRows;
import arknn.data.RowStream;
import arknn.drift.Drift;
import arknn.drift.Drifted;
import com.github.javacliparser.FlagOption;
import com.github.javacliparser.FloatOption;

/** The base of the streams that make one source drift. */
public abstract class DriftStream extends TimedStream {
  private static final long serialVersionUID = 1L;

  public final FlagOption recurringOption =
      new FlagOption("recurring", 'c', "Two concepts take turns; otherwise each one is new.");

  static FloatOption shareOf(String what) {
    return new FloatOption("share", 'a', "The share of the " + what + " that take part.", 1, 0, 1);
  }

  abstract Drift drift(RowStream source);

  @Override
  public final RowStream openRows() {
    return over(MoaStreamRows.open(streamOption), Long.MAX_VALUE, 0);
  }

  /** The drift over any source's first rows. Runs of another {@code variant} drift otherwise. */
  public final RowStream over(RowStream source, long limit, long variant) {
    long seed = seedOption.getValue() + (variant << 32);
    return new Drifted(source, limit, drift(source), timing(recurringOption.isSet()), seed);
  }
}

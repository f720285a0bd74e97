package moa.streams.drift;

import arknn.data.RowStream;
import arknn.drift.Drift;
import arknn.drift.ImbalanceShift;
import com.github.javacliparser.FloatOption;

/** {@link ImbalanceShift} as a MOA stream. */
public final class ShiftImbalance extends DriftStream {
  private static final long serialVersionUID = 1L;

  public final FloatOption keepOption =
      new FloatOption(
          "keep", 'k', "The share that is kept of the rows with a label made rare.", 0.1, 0, 1);

  @Override
  public String getPurposeString() {
    return "A source in which other labels or classes become rare at known rows.";
  }

  @Override
  Drift drift(RowStream source) {
    return new ImbalanceShift(keepOption.getValue());
  }
}

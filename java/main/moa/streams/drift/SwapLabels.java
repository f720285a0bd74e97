package moa.streams.drift;

import arknn.data.RowStream;
import arknn.drift.Drift;
import arknn.drift.LabelSwap;
import com.github.javacliparser.FloatOption;

/** {@link LabelSwap} as a MOA stream. */
public final class SwapLabels extends DriftStream {
  private static final long serialVersionUID = 1L;

  public final FloatOption shareOption = shareOf("labels or classes");

  @Override
  public String getPurposeString() {
    return "A source whose labels or classes trade places at known rows.";
  }

  @Override
  Drift drift(RowStream source) {
    return new LabelSwap(shareOption.getValue());
  }
}

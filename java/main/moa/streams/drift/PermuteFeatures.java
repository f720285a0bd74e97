package moa.streams.drift;

import arknn.data.RowStream;
import arknn.drift.Drift;
import arknn.drift.FeaturePermutation;
import com.github.javacliparser.FloatOption;

/** {@link FeaturePermutation} as a MOA stream. */
public final class PermuteFeatures extends DriftStream {
  private static final long serialVersionUID = 1L;

  public final FloatOption shareOption = shareOf("features");

  @Override
  public String getPurposeString() {
    return "A source whose features trade places at known rows.";
  }

  @Override
  Drift drift(RowStream source) {
    return new FeaturePermutation(source, shareOption.getValue());
  }
}

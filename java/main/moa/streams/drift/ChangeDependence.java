package moa.streams.drift;

import arknn.data.BadInputException;
import arknn.data.RowStream;
import arknn.drift.DependenceChange;
import arknn.drift.Drift;
import com.github.javacliparser.FloatOption;

/** {@link DependenceChange} as a MOA stream. */
public final class ChangeDependence extends DriftStream {
  private static final long serialVersionUID = 1L;

  public final FloatOption shareOption = shareOf("labels");

  @Override
  public String getPurposeString() {
    return "A multi-label source in which other labels go together from known rows on.";
  }

  @Override
  Drift drift(RowStream source) {
    if (!source.schema().isMultiLabel()) {
      throw new BadInputException(
          "ChangeDependence needs multi-label data; for classes, use SwapLabels");
    }
    return new DependenceChange(shareOption.getValue());
  }
}

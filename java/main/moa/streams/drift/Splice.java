package moa.streams.drift;

import arknn.adapt.MoaStreamRows;
import arknn.data.RowStream;
import arknn.drift.Spliced;
import arknn.io.plan.EncodedRows;
import arknn.io.plan.Encoder;
import arknn.io.plan.Plan;
import arknn.io.table.RowTable;
import java.util.List;
import moa.options.ClassOption;
import moa.streams.ExampleStream;

/** {@link Spliced} as a MOA stream. */
public final class Splice extends TimedStream {
  private static final long serialVersionUID = 1L;

  public final ClassOption secondOption =
      new ClassOption(
          "second",
          'd',
          "The source that takes over.",
          ExampleStream.class,
          USUAL_SOURCE + " -r 2");

  @Override
  public String getPurposeString() {
    return "One source after another, or both by turns, with their columns matched by name.";
  }

  @Override
  public RowStream openRows() {
    Plan plan = new Plan();
    return of(List.of(matched(streamOption, plan), matched(secondOption, plan)));
  }

  private static RowStream matched(ClassOption source, Plan plan) {
    RowTable table = new RowTable(source.getValueAsCLIString(), MoaStreamRows.open(source));
    return new EncodedRows(table, null, new Encoder(plan, Encoder.Use.LEARN), true);
  }

  /** This splice of any sources that share a plan. */
  public RowStream of(List<RowStream> sources) {
    return new Spliced(sources, timing(true), seedOption.getValue());
  }
}

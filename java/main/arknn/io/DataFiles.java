package arknn.io;

import arknn.data.RowStream;
import arknn.io.arff.ArffReader;
import arknn.io.plan.EncodedRows;
import arknn.io.plan.Encoder;
import arknn.io.plan.Encoder.Use;
import arknn.io.plan.FirstPass;
import arknn.io.plan.Plan;
import arknn.io.text.Input;
import java.nio.file.Path;

/** Opens files for MOA, whose header must be complete before the first row. */
public final class DataFiles {
  private DataFiles() {}

  /** A plain or gzipped file. Without a SPEC, the file or a MULAN file has to name the labels. */
  public static RowStream arff(Path file, String labelSpec) {
    Plan plan = new Plan();
    EncodedRows rows = open(file, labelSpec, plan, Use.LEARN);
    FirstPass pass =
        new FirstPass(
            rows,
            () -> open(file, labelSpec, plan, Use.SCORE),
            FirstPass.Reach.SCHEMA,
            Long.MAX_VALUE);
    try {
      pass.advance(Long.MAX_VALUE);
    } catch (RuntimeException e) {
      pass.close();
      throw e;
    }
    plan.fix("a MOA stream");
    return pass;
  }

  private static EncodedRows open(Path file, String labelSpec, Plan plan, Use use) {
    Input input = Input.of(file);
    try {
      return new EncodedRows(
          new ArffReader(input, labelSpec, plan), null, new Encoder(plan, use), true);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }
}

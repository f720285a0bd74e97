package arknn.eval;

import arknn.data.Row;
import java.util.Random;

/** When a row's labels arrive, on a clock that never runs back. */
public interface Delay {
  /** The time of a row, given its place in the stream. Labels due by then come before it. */
  double timeOf(long number, Row row);

  /** When the labels of a row of that time are due. */
  double arrival(double time, Row row, Random random);

  /** Labels arrive after more rows have been predicted: any number from least to most alike. */
  record Rows(int least, int most) implements Delay {
    @Override
    public double timeOf(long number, Row row) {
      return (double) number;
    }

    @Override
    public double arrival(double time, Row row, Random random) {
      double extra = least == most ? 0 : Math.floor(random.nextDouble() * (most + 1.0 - least));
      return time + 1 + least + extra;
    }
  }
}

package arknn.adapt;

import arknn.data.BadInputException;
import arknn.data.Change;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.drift.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import moa.streams.ConceptDriftStream;
import moa.streams.RecurrentConceptDriftStream;

/**
 * The rows of MOA's {@code ConceptDriftStream}, or of its recurrent kind, with their change points.
 * MOA's own class reads on past the end of a source; this one ends with the concept that is due.
 */
final class ConceptDriftRows implements RowStream {
  private final Source first;
  private final Source second;
  private final Random random;
  private final int width;

  /** The middle row of each change. They lead to the second stream and back by turns. */
  private final List<Long> middles = new ArrayList<>();

  private final List<Change> changes = new ArrayList<>();
  private int begun;
  private boolean firstEndedEarly;
  private long rows;

  ConceptDriftRows(ConceptDriftStream options, RowStream first, RowStream second) {
    this.first = new Source(first);
    this.second = new Source(second);
    requireAlike(first.schema(), second.schema());
    random = new Random(options.randomSeedOption.getValue());
    double angle = options.alphaOption.getValue();
    width =
        angle == 0 ? options.widthOption.getValue() : (int) (1 / Math.tan(angle * Math.PI / 180));
    long middle = options.positionOption.getValue();
    if (options instanceof RecurrentConceptDriftStream recurrent) {
      for (int repeat = 0; repeat < recurrent.numRepOption.getValue(); repeat++) {
        middles.add(middle);
        middle += recurrent.widthRecurrenceOption.getValue();
        middles.add(middle);
        middle += recurrent.stabPeriodOption.getValue();
      }
    } else {
      middles.add(middle);
    }
  }

  /** A user's subclass may mix its streams in a way of its own. */
  static boolean mirrors(ConceptDriftStream stream) {
    return stream.getClass() == ConceptDriftStream.class
        || stream.getClass() == RecurrentConceptDriftStream.class;
  }

  private static void requireAlike(Schema first, Schema second) {
    if (second.featureCount() > first.featureCount()
        || second.labelCount() > first.labelCount()
        || second.isMultiLabel() != first.isMultiLabel()) {
      throw new BadInputException(
          "ConceptDriftStream has the columns of its first stream, which cannot hold those of its"
              + " second; use drift.Splice");
    }
  }

  @Override
  public Schema schema() {
    return first.stream().schema();
  }

  @Override
  public Row next() {
    for (; begun < middles.size() && middles.get(begun) - width / 2 <= rows; begun++) {
      if (!firstEndedEarly) {
        Change.append(changes, rows, width > 1 ? width : 0);
      }
    }
    double chanceOfSecond = chanceOfSecond();
    boolean fromFirst = random.nextDouble() > chanceOfSecond;
    Row row = (fromFirst ? first : second).next(rows, changes);
    if (row == null && fromFirst) {
      row = second.next(rows, changes);
      if (row != null && !firstEndedEarly && begun % 2 == 0) {
        Change.append(changes, rows, 0);
      }
      firstEndedEarly = true;
    } else if (row == null && chanceOfSecond < 0.5) {
      row = first.next(rows, changes);
    }
    rows++;
    return row;
  }

  private double chanceOfSecond() {
    double chance = 0;
    for (int i = 0; i < middles.size(); i++) {
      double sigmoid = 1 / (1 + Math.exp(-4.0 * (double) (rows + 1 - middles.get(i)) / width));
      chance += i % 2 == 0 ? sigmoid : -sigmoid;
    }
    return chance;
  }

  @Override
  public List<Change> changes() {
    return changes;
  }

  @Override
  public double progress() {
    return (first.progress() + second.progress()) / 2;
  }

  @Override
  public void close() {
    first.stream().close();
    second.stream().close();
  }
}

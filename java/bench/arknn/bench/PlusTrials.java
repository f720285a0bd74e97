package arknn.bench;

import arknn.bridge.Model;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Shape;
import arknn.eval.Prequential;
import arknn.eval.RowBuffer;
import arknn.learn.Learner;
import arknn.learn.plus.ARkNNPlusLearner;
import arknn.learn.plus.Goal;
import arknn.learn.plus.Part;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import moa.classifiers.multilabel.ARkNNPlus;

/**
 * Measures what ARkNNPlus's options and evaluate's metrics cannot show. Each trial prints a line of
 * numbers.
 *
 * <ul>
 *   <li>{@code without PART LIMIT STREAM...}: the mean subset accuracy and accuracy without a
 *       {@link Part} (or without "NOTHING"), in file order and then shuffled.
 *   <li>{@code calibration LEARNER LIMIT STREAM...}: for each tenth of the range of probabilities,
 *       how many forecasts fell in it, their sum, and how many came true.
 * </ul>
 */
public final class PlusTrials {
  private static final int BINS = 10;
  private static final long SHUFFLE = 1;

  private PlusTrials() {}

  public static void main(String[] args) {
    List<RowBuffer> sets =
        Arrays.stream(args)
            .skip(3)
            .map(stream -> Runs.read(stream, Long.parseLong(args[2])))
            .toList();
    double[] result = args[0].equals("without") ? without(args[1], sets) : bins(args[1], sets);
    System.out.println(
        Arrays.stream(result).mapToObj(Double::toString).collect(Collectors.joining(" ")));
  }

  private static double[] without(String part, List<RowBuffer> sets) {
    Set<Part> parts = EnumSet.allOf(Part.class);
    parts.removeIf(one -> one.name().equals(part));
    double[] means = new double[4];
    for (RowBuffer rows : sets) {
      addScores(parts, rows.inOrder(), 1.0 / sets.size(), means, 0);
      addScores(parts, rows.shuffled(SHUFFLE), 1.0 / sets.size(), means, 2);
    }
    return means;
  }

  private static void addScores(
      Set<Part> parts, RowStream stream, double weight, double[] sums, int at) {
    ARkNNPlus defaults = new ARkNNPlus();
    int k = defaults.kOption.getValue();
    int windowSize = defaults.windowSizeOption.getValue();
    Learner learner =
        new ARkNNPlusLearner(Shape.of(stream.schema()), k, windowSize, Goal.BALANCED, parts);
    Prequential run = new Prequential(learner, true, stream, Runs.PROTOCOL, null);
    double[] scores = Runs.finish(run, "subset_accuracy", "accuracy");
    sums[at] += weight * scores[0];
    sums[at + 1] += weight * scores[1];
  }

  private static double[] bins(String command, List<RowBuffer> sets) {
    double[] bins = new double[3 * BINS];
    for (RowBuffer rows : sets) {
      RowStream stream = rows.inOrder();
      Learner learner = Model.create(command, stream.schema(), null).learner();
      Forecast forecast = new Forecast(stream.schema().labelCount());
      learner.train(stream.next());
      for (Row row = stream.next(); row != null; row = stream.next()) {
        learner.predict(row.features(), 1, forecast);
        for (int label = 0; label < forecast.labelCount(); label++) {
          int at = 3 * Math.min(BINS - 1, (int) (BINS * forecast.score(label)));
          bins[at]++;
          bins[at + 1] += forecast.score(label);
          bins[at + 2] += row.labels().value(label);
        }
        learner.train(row, 1);
      }
    }
    return bins;
  }
}

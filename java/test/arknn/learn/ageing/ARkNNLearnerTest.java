package arknn.learn.ageing;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import arknn.adapt.LearnerFactory;
import arknn.adapt.MoaStreamRows;
import arknn.bridge.Catalog;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.search.cosine.PlainCosine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** ARkNN and its ablations against the paper's steps, written out plainly. */
class ARkNNLearnerTest {
  private static final int WIDTH = 25;
  private static final int LABELS = 70;
  private static final int WINDOW = 40;

  @ParameterizedTest
  @CsvSource({
    "SLI,            1,     none,     0,     oldest, equal,    false",
    "FAD,            0.995, none,     0,     oldest, weight,   false",
    "QBR,            0.995, reset,    0,     least,  weight,   false",
    "ABR,            0.995, accuracy, 0,     least,  weight,   false",
    "PRU,            0.995, accuracy, 0.001, least,  weight,   false",
    "DWV,            0.995, accuracy, 0.001, least,  distance, false",
    "ARkNN -a Share, 0.995, accuracy, 0.001, least,  distance, true",
    "ARkNN -d 0.9 -f 0.2, 0.9, accuracy, 0.2, least, distance, false"
  })
  void agreesWithThePlainVersion(
      String name,
      double fading,
      String rejuvenation,
      double fitness,
      String drops,
      String vote,
      boolean share) {
    for (String values : List.of("-v Signed", "-v Binary -z 4", "-z 4")) {
      Plain plain = new Plain(fading, rejuvenation, fitness, drops, vote, share);
      LearnerFactory factory = (LearnerFactory) Catalog.create(name + " -g Literal -w " + WINDOW);
      OwnLearner learner = factory.newLearner(new Shape(WIDTH, LABELS));
      Forecast forecast = new Forecast(LABELS);
      for (Row row : rows(values)) {
        learner.predict(row.features(), forecast);
        double[] x = row.features().toDense(WIDTH);
        assertArrayEquals(
            plain.scores(plain.neighbours(x), x),
            IntStream.range(0, LABELS).mapToDouble(forecast::score).toArray());
        learner.train(row);
        plain.train(x, row.labels(), row.weight());
      }
    }
  }

  /** Generated rows, some with other weights or with missing labels. */
  private static List<Row> rows(String values) {
    String generator = "generators.multilabel.DriftingLabelsGenerator -n 400 -p 150 -k 1.2 -e 0.1";
    RowStream stream =
        MoaStreamRows.open(generator + " -a " + WIDTH + " -c " + LABELS + " " + values);
    Random random = new Random(3);
    List<Row> rows = new ArrayList<>();
    for (Row row = stream.next(); row != null; row = stream.next()) {
      Labels.Builder labels = new Labels.Builder(LABELS);
      for (int label = 0; label < LABELS; label++) {
        labels.set(label, random.nextInt(30) == 0 ? Double.NaN : row.labels().value(label));
      }
      double weight = random.nextInt(8) == 0 ? 0.0005 + random.nextInt(3) : 1;
      rows.add(new Row(row.features(), labels.build(), weight));
    }
    return rows;
  }

  private static final class Stored {
    double[] x;
    Labels y;
    double weight;
  }

  private static final class Plain {
    final double fading;
    final String rejuvenation;
    final double fitness;
    final String drops;
    final String vote;
    final boolean share;
    final PlainCosine cosine = new PlainCosine(WIDTH);
    final List<Stored> window = new ArrayList<>();
    double hits;
    double seen;

    Plain(
        double fading,
        String rejuvenation,
        double fitness,
        String drops,
        String vote,
        boolean share) {
      this.fading = fading;
      this.rejuvenation = rejuvenation;
      this.fitness = fitness;
      this.drops = drops;
      this.vote = vote;
      this.share = share;
    }

    List<Stored> neighbours(double[] x) {
      return window.stream()
          .sorted(Comparator.comparingDouble(row -> cosine.distance(x, row.x)))
          .limit(3)
          .toList();
    }

    double[] scores(List<Stored> neighbours, double[] x) {
      double[] scores = new double[LABELS];
      for (int label = 0; label < LABELS; label++) {
        double[] sums = new double[2];
        for (Stored row : neighbours) {
          double weight = vote.equals("equal") ? 1 : row.weight;
          weight *= vote.equals("distance") ? 2 - cosine.distance(x, row.x) : 1;
          sums[row.y.has(label) ? 1 : 0] += row.y.isKnown(label) ? weight : 0;
        }
        scores[label] = sums[0] + sums[1] > 0 ? sums[1] / (sums[0] + sums[1]) : 0;
      }
      return scores;
    }

    double agreement(Labels a, Labels b) {
      int[] known = IntStream.range(0, LABELS).filter(j -> a.isKnown(j) && b.isKnown(j)).toArray();
      long same = IntStream.of(known).filter(j -> a.has(j) == b.has(j)).count();
      return same == known.length ? 1 : share ? same / (double) known.length : 0;
    }

    void train(double[] x, Labels y, double weight) {
      if (!window.isEmpty()) {
        List<Stored> neighbours = neighbours(x);
        double[] scores = scores(neighbours, x);
        int[] predicted = IntStream.range(0, LABELS).filter(j -> scores[j] >= 0.5).toArray();
        double accuracy = seen == 0 ? 0 : hits / seen;
        for (Stored row : neighbours) {
          if (rejuvenation.equals("reset")) {
            row.weight = 1;
          } else if (rejuvenation.equals("accuracy")) {
            row.weight = Math.max(0, Math.min(1, row.weight + (agreement(row.y, y) - accuracy)));
          }
        }
        hits = 0.995 * hits + agreement(Labels.of(LABELS, predicted), y);
        seen = 0.995 * seen + 1;
      }
      cosine.widen(x);
      window.forEach(row -> row.weight *= fading);
      Stored added = new Stored();
      added.x = x;
      added.y = y;
      added.weight = weight;
      window.add(added);
      window.removeIf(row -> row.weight < fitness);
      if (window.size() > WINDOW) {
        Stored lightest = Collections.min(window, Comparator.comparingDouble(row -> row.weight));
        window.remove(drops.equals("oldest") ? window.get(0) : lightest);
      }
    }
  }
}

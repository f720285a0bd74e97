package arknn.generate;

import arknn.data.Bits;
import arknn.data.Change;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import arknn.generate.StreamDesign.Drift;
import arknn.generate.StreamDesign.Values;
import arknn.state.SeededRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * A seeded multi-label stream with drift. A row takes a labelset from a fixed pool, then features
 * that depend on its labels; a concept is that dependence. In a dense stream each label has a
 * centre, and a row lies near the mean of its labels' centres. In a sparse one each label has a few
 * features, as a topic has words.
 */
public final class DriftingLabels implements RowStream {
  private static final int LABELSETS_PER_LABEL = 3;
  private static final int TOPIC_WORDS = 32;
  private static final int RECURRING_CONCEPTS = 2;

  private final StreamDesign design;
  private final Random random;
  private final Labels[] pool;
  private final Features.Builder features = new Features.Builder();
  private final double[] centre;
  private final List<Change> changes = new ArrayList<>();
  private long row;

  // The concept of this row: `blend` of the way from `before` to `after`.
  private Concept before;
  private Concept after;
  private double blend;

  public DriftingLabels(StreamDesign design) {
    this.design = design;
    random = new SeededRandom(design.seed());
    centre = new double[design.nonZeros() == 0 ? design.features() : 0];
    pool = new Labels[LABELSETS_PER_LABEL * design.labels()];
    double extras = Math.max(0, design.cardinality() - 1) / Math.max(1, design.labels() - 1);
    for (int i = 0; i < pool.length; i++) {
      Labels.Builder labels = new Labels.Builder(design.labels());
      for (int label = 0; label < design.labels(); label++) {
        labels.set(label, random.nextDouble() < extras || label == i % design.labels() ? 1 : 0);
      }
      pool[i] = labels.build();
    }
    after = new Concept(0);
    before = after;
  }

  @Override
  public Schema schema() {
    List<Column> columns = new ArrayList<>();
    for (int i = 1; i <= design.features(); i++) {
      columns.add(Column.numeric("x" + i));
    }
    List<String> labels = new ArrayList<>();
    for (int i = 1; i <= design.labels(); i++) {
      labels.add("label" + i);
    }
    return new Schema("drifting labels", columns, labels, null);
  }

  @Override
  public Row next() {
    if (design.rows() > 0 && row == design.rows()) {
      return null;
    }
    chooseConcept();
    row++;
    Labels labels = pool[skewed(pool.length, 2)];
    return new Row(design.nonZeros() == 0 ? dense(labels) : sparse(labels), labels);
  }

  @Override
  public double progress() {
    return design.rows() > 0 ? row / (double) design.rows() : Double.NaN;
  }

  @Override
  public List<Change> changes() {
    return changes;
  }

  private void chooseConcept() {
    Drift drift = design.drift();
    long sinceChange = row % design.period();
    if (drift != Drift.NONE && row > 0 && sinceChange == 0) {
      long number = row / design.period();
      boolean slow = drift == Drift.GRADUAL || drift == Drift.INCREMENTAL;
      changes.add(new Change(row, slow ? Math.min(design.width(), design.period()) : 0));
      before = after;
      after = new Concept(drift == Drift.RECURRING ? number % RECURRING_CONCEPTS : number);
    }
    double done = Math.min(1, (sinceChange + 1.0) / Math.min(design.width(), design.period()));
    blend =
        switch (drift) {
          case GRADUAL -> random.nextDouble() < done ? 1 : 0;
          case INCREMENTAL -> done;
          case NONE, ABRUPT, RECURRING -> 1;
        };
  }

  /** A number below {@code bound}; the higher the power, the likelier the low ones. */
  private int skewed(int bound, int power) {
    double fraction = random.nextDouble();
    double product = fraction;
    for (int i = 1; i < power; i++) {
      product *= fraction;
    }
    return (int) (bound * product);
  }

  private Features dense(Labels labels) {
    Arrays.fill(centre, 0);
    long[] present = labels.present();
    for (int label = Bits.next(present, 0); label >= 0; label = Bits.next(present, label + 1)) {
      double[] from = before.traits(label);
      double[] to = after.traits(label);
      for (int i = 0; i < centre.length; i++) {
        centre[i] += from[i] + blend * (to[i] - from[i]);
      }
    }
    int count = Bits.count(present);
    for (int i = 0; i < centre.length; i++) {
      double triangular = random.nextDouble();
      triangular -= random.nextDouble();
      double value = centre[i] / count + design.noise() * triangular;
      features.add(
          i,
          switch (design.values()) {
            case POSITIVE -> value + design.noise();
            case SIGNED -> value - 0.5;
            case BINARY -> value > 0.5 ? 1 : 0;
          });
    }
    return features.build();
  }

  private Features sparse(Labels labels) {
    int[] words = new int[design.nonZeros()];
    int label = -1;
    for (int i = 0; i < words.length; i++) {
      if (random.nextDouble() < design.noise()) {
        words[i] = skewed(design.features(), 3);
      } else {
        label = Bits.next(labels.present(), label + 1);
        label = label < 0 ? labels.first() : label;
        // In an incremental change a topic's words are replaced one after another.
        int place = random.nextInt(TOPIC_WORDS);
        Concept concept = place < blend * TOPIC_WORDS ? after : before;
        words[i] = (int) (design.features() * concept.traits(label)[place]);
      }
    }
    Arrays.sort(words);
    for (int i = 0; i < words.length; i++) {
      if (i == 0 || words[i] != words[i - 1]) {
        double size = design.values() == Values.BINARY ? 1 : 0.25 + random.nextDouble();
        boolean negative = design.values() == Values.SIGNED && words[i] % 2 == 1;
        features.add(words[i], negative ? -size : size);
      }
    }
    return features.build();
  }

  /** For each label, numbers in [0, 1): its centre, or the places of its words. */
  private final class Concept {
    private final long[] seeds = new long[design.labels()];
    private final double[][] traits = new double[design.labels()][];

    Concept(long number) {
      Random source =
          new SeededRandom(new SeededRandom(design.seed()).nextLong() * (2 * number + 3));
      for (int label = 0; label < seeds.length; label++) {
        seeds[label] = source.nextLong();
      }
    }

    double[] traits(int label) {
      if (traits[label] == null) {
        Random source = new SeededRandom(seeds[label]);
        traits[label] = new double[design.nonZeros() == 0 ? design.features() : TOPIC_WORDS];
        for (int i = 0; i < traits[label].length; i++) {
          traits[label][i] = source.nextDouble();
        }
      }
      return traits[label];
    }
  }
}

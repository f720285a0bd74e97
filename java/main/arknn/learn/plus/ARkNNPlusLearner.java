package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.Alarming;
import arknn.learn.Forgetting;
import arknn.learn.Growing;
import arknn.learn.OwnLearner;
import arknn.search.linked.Neighbours;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Neighbours at three time scales, a linear model, a tree, the labels' names and their trends are
 * stacked into a probability for each label or class, and the answer of the best expected score is
 * predicted. Rows that have gone stale are aged.
 */
public final class ARkNNPlusLearner implements OwnLearner, Growing, Forgetting, Alarming {
  private static final int INDEPENDENT = 0;
  private static final int NEXT = 1;
  private static final int LATER = 2;

  private static final float CURVATURE_LEFT = 0.2f;
  private static final float SIDE_SHARE = 0.2f;
  private static final int SIDE_ROWS = 200;
  private static final double MEAN_WEIGHT_RATE = 0.001;
  private static final double LIGHTEST = 1e-6;
  private static final double HEAVIEST = 16;
  private static final double ACCURACY_RATE = 0.005;

  private static final float TREE_HELPS_FROM = 0.25f;

  private static final int REHEARSALS_PER_TRIAL = 5;

  private final Shape shape;
  private final Goal goal;
  private final Set<Part> parts;
  private final Evidence evidence;
  private final Memory memory;
  private final Judge[] judges = new Judge[3]; // By kind of lag; null until one is trained on.
  private final Trends trends = new Trends();
  private final Trends lateTrends = new Trends();
  private final Runs runs = new Runs();
  private final DriftAlarm alarm = new DriftAlarm();
  private final Ageing ageing = new Ageing();
  private float independenceDue;
  private float rehearsalsDue;
  private long rehearsals;
  private double meanLogWeight;
  private long alarms;
  private double accuracy = Double.NaN;

  // Test-then-train asks about each row twice, so the last answer is kept until the model changes.
  private Features gathered;
  private Judge decided;

  /** The goal does not matter if the shape is single-label. */
  public ARkNNPlusLearner(Shape shape, int k, int windowSize, Goal goal) {
    this(shape, k, windowSize, goal, EnumSet.allOf(Part.class));
  }

  public ARkNNPlusLearner(Shape shape, int k, int windowSize, Goal goal, Set<Part> parts) {
    this.shape = shape;
    this.goal = goal;
    this.parts = EnumSet.copyOf(parts);
    evidence = new Evidence(shape, k, windowSize, this.parts);
    memory = evidence.memory;
    judges[INDEPENDENT] = newJudge();
  }

  private Judge newJudge() {
    Judge judge = new Judge(goal, shape.isSingleLabel(), parts.contains(Part.LABELSETS), evidence);
    judge.widen(memory.labelNumbers.size());
    return judge;
  }

  private int kind(int lag) {
    if (lag <= UNKNOWN_LAG || !parts.contains(Part.TRENDS)) {
      return INDEPENDENT;
    }
    return lag == 1 ? NEXT : LATER;
  }

  private void gather(Features x, int hidden) {
    if (hidden > 0 || !x.equals(gathered)) {
      gathered = null;
      decided = null;
      evidence.gather(x, hidden);
      gathered = hidden > 0 ? null : x;
    }
  }

  private void decide(int kind, int hidden) {
    if (decided != judges[kind]) {
      Example last = kind == INDEPENDENT ? null : memory.get(hidden);
      judges[kind].decide(
          kind == INDEPENDENT ? null : hidden > 0 ? lateTrends : trends,
          last == null ? null : last.labelset);
      decided = judges[kind];
    }
  }

  @Override
  public void predict(Features x, Forecast out) {
    predict(x, UNKNOWN_LAG, out);
  }

  @Override
  public void predict(Features x, int lag, Forecast out) {
    out.clear();
    if (memory.rows() == 0) {
      return;
    }
    gather(x, 0);
    decide(judges[kind(lag)] == null ? INDEPENDENT : kind(lag), 0);
    Judge judge = decided;
    Verdict verdict = evidence.verdict;
    if (kind(lag) == LATER) {
      runs.hedge(verdict, lag, shape.isSingleLabel());
      decided = null;
    }
    judge.report(out);
  }

  @Override
  public void train(Row row) {
    train(row, UNKNOWN_LAG);
  }

  @Override
  public void train(Row row, int lag) {
    int kind = kind(lag);
    // A late forecast was made without the rows that have been trained on since.
    int hidden = kind == LATER ? Math.min(lag - 1, memory.size() / 2) : 0;
    if (judges[kind] == null) {
      judges[kind] = newJudge();
    }
    if (hidden > 0) {
      lateTrends.catchUp(memory, hidden);
    }
    gather(row.features(), hidden);
    decide(kind, hidden);
    gathered = null;
    Labelset truth = new Labelset(row.labels(), memory.labelNumbers);
    widen();
    Example example = new Example(row.features(), truth, relativeWeight(row.weight()));
    float mixing = runs.watch(truth, hidden, memory);
    int rowsSinceChange = watch(truth);
    // While all rows have had the same labels, they cannot show which expert to trust.
    boolean telling = memory.census.labelsetCount(truth.key) < memory.census.rows();
    if (kind != INDEPENDENT && telling) {
      judges[kind].learn(truth, example.weight, false);
    }
    float share = kind != INDEPENDENT && memory.rows() > SIDE_ROWS ? SIDE_SHARE : 1;
    independenceDue += telling ? share * mixing : 0;
    if (independenceDue >= 1) {
      independenceDue--;
      decide(INDEPENDENT, hidden);
      example.slopes = judges[INDEPENDENT].learn(truth, example.weight, true);
    }
    decided = null;
    if (parts.contains(Part.AGEING)) {
      age(truth, mixing, rowsSinceChange);
    }
    evidence.learn(example, judges[kind].labels.weights()[Signals.LEAF] >= TREE_HELPS_FROM);
    trends.catchUp(memory, 0);
    if (parts.contains(Part.REHEARSAL)) {
      for (rehearsalsDue += 1 - mixing; rehearsalsDue >= 1; rehearsalsDue--) {
        rehearse();
      }
    }
  }

  /** Rows in runs are met again in a mixed order, by the linear model and now and then a judge. */
  private void rehearse() {
    int age = memory.someAge(++rehearsals);
    Example example = memory.get(age);
    if (example == null) {
      return;
    }
    if (rehearsals % REHEARSALS_PER_TRIAL != 0) {
      evidence.rehearse(age);
      return;
    }
    float youth = evidence.takeOut(age);
    judges[INDEPENDENT].decide(null, null);
    judges[INDEPENDENT].learn(example.labelset, example.weight, false);
    evidence.putBack(age, youth);
  }

  private void age(Labelset truth, float mixing, int rowsSinceChange) {
    if (ageing.watch(truth, mixing, memory)) {
      evidence.age(memory.reach() / 2);
    }
    if (rowsSinceChange > 0 && mixing > 0.5f) {
      evidence.age(Math.min(memory.reach(), rowsSinceChange - 1));
      evidence.loosen();
      for (Judge judge : judges) {
        if (judge != null) {
          judge.loosen(CURVATURE_LEFT);
        }
      }
    }
  }

  private void widen() {
    int labelCount = memory.labelNumbers.size();
    evidence.widen();
    trends.widen(labelCount);
    lateTrends.widen(labelCount);
    for (Judge judge : judges) {
      if (judge != null) {
        judge.widen(labelCount);
      }
    }
  }

  /** Scores the last verdict, and returns the rows since a change began if it raises the alarm. */
  private int watch(Labelset truth) {
    Verdict verdict = evidence.verdict;
    verdict.reveal(truth, evidence.question);
    double rate = Math.max(ACCURACY_RATE, 1.0 / (memory.rows() + 1));
    accuracy = rate * verdict.accuracy(truth) + (rate < 1 ? (1 - rate) * accuracy : 0);
    int rowsSinceChange = alarm.watch(verdict.agreement(truth));
    alarms += rowsSinceChange > 0 ? 1 : 0;
    return rowsSinceChange;
  }

  /** Only the ratios of weights matter. The mean is geometric, so that a spike hardly moves it. */
  private float relativeWeight(double weight) {
    double log = weight == 1 ? 0 : StrictMath.log(Math.min(weight, Double.MAX_VALUE));
    meanLogWeight += Math.max(MEAN_WEIGHT_RATE, 1.0 / (memory.rows() + 1)) * (log - meanLogWeight);
    double ratio = log == meanLogWeight ? 1 : StrictMath.exp(log - meanLogWeight);
    return (float) Math.max(LIGHTEST, Math.min(HEAVIEST, ratio));
  }

  @Override
  public int[] trainingOrder(List<Labels> table) {
    return Runs.mixedOrder(table);
  }

  @Override
  public void forget(long age) {
    Example example = memory.get(age);
    if (example != null) {
      gathered = null;
      if (example.slopes != null) {
        judges[INDEPENDENT].retract(example.slopes);
      }
      evidence.forget((int) age);
    }
  }

  @Override
  public long alarms() {
    return alarms;
  }

  @Override
  public double runningAccuracy() {
    return accuracy;
  }

  @Override
  public List<Neighbour> explain(Features x) {
    gather(x, 0);
    Neighbours nearest = memory.search.longTerm();
    List<Neighbour> found = new ArrayList<>();
    for (int rank = 0; rank < nearest.size(); rank++) {
      double distance = Math.max(0, 1.0 - nearest.similarity(rank));
      found.add(new Neighbour(memory.exemplar(nearest.age(rank)), distance));
    }
    return found;
  }

  @Override
  public List<Exemplar> window() {
    return IntStream.iterate(memory.size() - 1, age -> age >= 0, age -> age - 1)
        .filter(age -> memory.get(age) != null)
        .mapToObj(memory::exemplar)
        .toList();
  }

  @Override
  public void persist(Archive archive) {
    if (archive.format() == 1) {
      Format1 saved = new Format1(archive, shape);
      saved.rows.forEach(this::train);
      evidence.restore(saved);
      return;
    }
    evidence.persist(archive);
    for (int kind = 0; kind < judges.length; kind++) {
      if (archive.flag(judges[kind] != null)) {
        judges[kind] = archive.isLoading() ? newJudge() : judges[kind];
        judges[kind].persist(archive);
      }
    }
    trends.persist(archive);
    lateTrends.persist(archive);
    runs.persist(archive);
    alarm.persist(archive);
    ageing.persist(archive);
    independenceDue = (float) archive.real(independenceDue);
    rehearsalsDue = (float) archive.real(rehearsalsDue);
    rehearsals = archive.int64(rehearsals);
    meanLogWeight = archive.real(meanLogWeight);
    alarms = archive.int64(alarms);
    accuracy = archive.real(accuracy);
  }
}

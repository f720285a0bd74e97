package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Shape;
import arknn.search.linked.Metric;
import arknn.search.linked.Point;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.Set;

/**
 * The experts that go by a row's features: it asks them about a row, and teaches them its labels.
 */
final class Evidence {
  private static final int LEAST_RESCALE_GAP = 1000;
  private static final int MOST_COLUMNS = 1 << 17;
  private static final float WEIGHTS_LEFT = 0.5f;
  private static final float TREE_GROWTH = 0.3f;
  private static final int TREE_ROWS = 8192;
  private static final int TRIAL_TREE_ROWS = 512;
  private static final int LEAST_TREE_GAP = 32;
  private static final int DOUBLING_ROWS = 2000;

  final Memory memory;
  final Question question = new Question();
  final Ballot ballot;
  final Signals signals;
  final Verdict verdict = new Verdict();

  private final Set<Part> parts;
  private final Scaler scaler;
  private final LinearExpert linear;
  private final Names names;
  private final ThresholdTree tree = new ThresholdTree();
  private final Cues cues = new Cues();
  private long lastRescale;
  private long nextRescale = 1;
  private long nextTree;
  private final Point point = new Point();

  Evidence(Shape shape, int k, int windowSize, Set<Part> parts) {
    this.parts = parts;
    scaler = new Scaler(shape);
    memory = new Memory(windowSize, k, metric(new float[0]));
    linear = new LinearExpert(scaler, memory.census);
    names = new Names(shape, scaler, memory.labelNumbers);
    ballot = new Ballot(memory);
    signals = new Signals(question, memory.census);
  }

  /** Makes room for the labels that have a number. */
  void widen() {
    int labelCount = memory.labelNumbers.size();
    memory.census.widen(labelCount);
    question.widen(labelCount);
    ballot.widen(labelCount);
    linear.widen(labelCount);
    names.widen();
    cues.widen(scaler.columnCount(), labelCount);
  }

  /** Fills in the signals for a row, as if the newest {@code hidden} rows had not come yet. */
  void gather(Features x, int hidden) {
    scaler.encode(x, point);
    memory.search.run(point, hidden, memory.reach());
    ballot.clear();
    if (parts.contains(Part.NEIGHBOURS)) {
      ballot.pollNeighbours();
    }
    if (!tree.isEmpty()) {
      tree.poll(point, memory, hidden, ballot);
    }
    if (parts.contains(Part.NAMES)) {
      names.read(x);
    }
    if (parts.contains(Part.CUES)) {
      cues.read(point);
    }
    linear.consider(point);
    if (question.open(memory.census)) {
      linear.nominate(question);
      ballot.nominate(question);
      names.nominate(question);
      cues.nominate(question);
      Trends.nominate(memory, hidden, question);
    }
    question.close(memory.census);
    linear.score(question);
    signals.gather(linear.logits, ballot, names, cues);
  }

  /** Learns from the row last gathered for, and stores it. */
  void learn(Example example, boolean treeHelps) {
    scaler.admit(example.features, point);
    widen();
    teach(example);
    if (!tree.isEmpty()) {
      tree.enter(tree.leafOf(point), memory.rows());
    }
    memory.add(example, point);

    boolean offScale = scaler.watch(example.features, point);
    long rows = memory.rows();
    if (rows == nextRescale || (offScale && rows - lastRescale > memory.size() / 16)) {
      rescale(treeHelps);
    } else if (rows >= nextTree && (treeHelps || nextTree == 0)) {
      growTree(scaler.hasOnlyWords() ? new float[0] : linear.relevance(), treeHelps);
    }
  }

  private void teach(Example example) {
    int asked = question.count;
    for (int label : example.labelset.members) {
      question.ask(label);
    }
    if (question.count > asked) {
      linear.score(question);
    }
    names.learn(example.labelset, 1);
    cues.learn(point, example.labelset);
    if (parts.contains(Part.LINEAR_MODEL)) {
      linear.read(point);
      linear.learn(point, question, example, example.weight);
    }
  }

  /** Gathers for a stored row as if it had never been learned. {@link #putBack} must follow. */
  float takeOut(int age) {
    unlearn(age);
    float youth = memory.hide(age);
    gather(memory.get(age).features, 0);
    return youth;
  }

  void putBack(int age, float youth) {
    Example example = memory.get(age);
    memory.show(age, youth);
    example.clearErrors();
    teach(example);
  }

  /** Trains the linear model on a stored row again. */
  void rehearse(int age) {
    Example example = memory.get(age);
    if (!parts.contains(Part.LINEAR_MODEL)) {
      return;
    }
    memory.window.read(age, point);
    linear.consider(point);
    if (question.open(memory.census)) {
      linear.nominate(question);
    }
    question.close(memory.census);
    for (int label : example.taught) {
      question.ask(label);
    }
    for (int label : example.labelset.members) {
      question.ask(label);
    }
    linear.score(question);
    linear.learn(point, question, example, example.weight);
  }

  private void rescale(boolean treeHelps) {
    if (scaler.columnCount() > MOST_COLUMNS) {
      int[] kept = scaler.keepOnly(memory.allFeatures());
      linear.keepOnly(kept);
      cues.keepOnly(kept);
      names.renumber();
    }
    scaler.measure(memory.sample());
    linear.rearrange();
    float[] relevance = linear.relevance();
    if (!parts.contains(Part.RELEVANCE)) {
      Arrays.fill(relevance, 1);
    }
    memory.window.rescale(metric(relevance));
    memory.place(scaler);
    growTree(relevance, treeHelps);
    lastRescale = memory.rows();
    long gap = lastRescale < DOUBLING_ROWS ? lastRescale : 2 * lastRescale;
    nextRescale = lastRescale + Math.min(gap, Math.max(LEAST_RESCALE_GAP, memory.size()));
  }

  private Metric metric(float[] byColumn) {
    int[] common = scaler.common();
    float[] byPlace = new float[Point.denseLength(common.length)];
    for (int place = 0; place < common.length; place++) {
      byPlace[place] = place == 0 ? 1 : byColumn[common[place]];
    }
    return new Metric(byPlace, byColumn);
  }

  private void growTree(float[] relevance, boolean treeHelps) {
    if (parts.contains(Part.TREE)) {
      TreeGrower.grow(tree, memory, scaler, relevance, treeHelps ? TREE_ROWS : TRIAL_TREE_ROWS);
    }
    nextTree = memory.rows() + Math.max(LEAST_TREE_GAP, (long) (TREE_GROWTH * memory.reach()));
  }

  /** Makes less of all that was learned before the newest {@code spared} rows. */
  void age(int spared) {
    memory.age(spared);
    nextTree = 0;
  }

  /** Lets the linear model and the cues learn quickly again. */
  void loosen() {
    linear.age(WEIGHTS_LEFT);
    cues.age();
  }

  /** Removes a stored row, and takes back what it taught. */
  void forget(int age) {
    unlearn(age);
    memory.remove(age);
  }

  private void unlearn(int age) {
    Example example = memory.get(age);
    memory.window.read(age, point);
    linear.unlearn(point, example);
    if (parts.contains(Part.NAMES)) {
      names.read(example.features);
      names.learn(example.labelset, -1);
    }
    cues.unlearn(point, example.labelset);
  }

  /** Completes a migration, after the saved rows have been trained on. */
  void restore(Format1 saved) {
    for (int age = 0; age < memory.size(); age++) {
      memory.window.setYouth(age, saved.youths.get(saved.youths.size() - 1 - age));
    }
    if (saved.rowsTrainedOn > saved.rows.size()) {
      rescale(true);
      saved.restoreWeights(linear, scaler, memory.labelNumbers);
      widen();
    }
  }

  void persist(Archive archive) {
    lastRescale = archive.int64(lastRescale);
    nextRescale = archive.int64(nextRescale);
    nextTree = archive.int64(nextTree);
    scaler.persist(archive);
    memory.persist(archive, scaler);
    linear.persist(archive, memory.labelNumbers.size());
    names.persist(archive);
    tree.persist(archive);
    cues.persist(archive);
    widen();
  }
}

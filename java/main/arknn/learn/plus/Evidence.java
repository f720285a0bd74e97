package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Shape;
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
  private static final int LEAST_TREE_GAP = 32;
  private static final float REHEARSALS = 1;
  private static final float REHEARSAL_WEIGHT = 1;
  private static final float RUN_FLOOR = 1;
  private static final float RESCALE_GROWTH = 1;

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
  private long lastRescale;
  private long nextRescale = 1;
  private long nextTree;
  private float rehearsalsDue;
  private long rehearsals;
  private final Point point = new Point();

  Evidence(Shape shape, int k, int windowSize, Set<Part> parts) {
    this.parts = parts;
    memory = new Memory(windowSize, k);
    scaler = new Scaler(shape);
    linear = new LinearExpert(scaler, memory.census);
    names = new Names(shape, scaler, memory.labelNumbers);
    ballot = new Ballot(memory);
    signals = new Signals(question, memory.census);
    memory.window.rescale(denseRelevance(new float[0]), new float[0]);
  }

  /** Makes room for the labels that have a number. */
  void widen() {
    int labelCount = memory.labelNumbers.size();
    memory.census.widen(labelCount);
    question.widen(labelCount);
    ballot.widen(labelCount);
    linear.widen(labelCount);
    names.widen();
  }

  /** Fills in the signals for a row, as if the newest {@code hidden} rows had not come yet. */
  void gather(Features x, int hidden) {
    scaler.encode(x, point);
    memory.window.search(point, hidden, memory.reach());
    ballot.clear();
    if (parts.contains(Part.NEIGHBOURS)) {
      ballot.pollNeighbours();
    }
    if (!tree.isEmpty()) {
      tree.poll(point, memory, hidden, ballot);
    }
    if (parts.contains(Part.NAMES)) {
      names.read(point);
    }
    linear.consider(point);
    if (question.open(memory.census)) {
      linear.nominate(question);
      ballot.nominate(question);
      names.nominate(question);
      Trends.nominate(memory, hidden, question);
    }
    question.close(memory.census);
    linear.score(question);
    signals.gather(linear.logits, ballot, names);
  }

  /** Learns from the row last gathered for, and stores it. */
  void learn(Example example, float independence) {
    int asked = question.count;
    for (int label : example.labelset.members) {
      question.ask(label);
    }
    if (question.count > asked) {
      linear.score(question);
    }
    scaler.admit(example.features, point);
    widen();
    names.learn(example.labelset, 1);
    if (parts.contains(Part.LINEAR_MODEL)) {
      linear.read(point);
      linear.learn(point, question, example, example.weight * Math.max(RUN_FLOOR, independence));
    }
    if (!tree.isEmpty()) {
      tree.enter(tree.leafOf(point), memory.rows());
    }
    memory.add(example, point);
    boolean offScale = scaler.watch(example.features, point);
    long rows = memory.rows();
    if (rows == nextRescale || (offScale && rows - lastRescale > memory.size() / 16)) {
      rescale();
    } else if (rows >= nextTree) {
      growTree(linear.relevance());
    }
    if (parts.contains(Part.REHEARSAL) && parts.contains(Part.LINEAR_MODEL)) {
      for (rehearsalsDue += REHEARSALS; rehearsalsDue >= 1; rehearsalsDue--) {
        rehearse();
      }
    }
  }

  /** Trains the linear model on a stored row again; the golden ratio spreads the choices evenly. */
  private void rehearse() {
    int age = (int) ((++rehearsals * 0x9E3779B97F4A7C15L >>> 32) * memory.reach() >>> 32);
    Example example = memory.get(age);
    if (example == null) {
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
    linear.learn(point, question, example, REHEARSAL_WEIGHT * example.weight);
  }

  private void rescale() {
    if (scaler.columnCount() > MOST_COLUMNS) {
      linear.keepOnly(scaler.keepOnly(memory.allFeatures()));
      names.renumber();
    }
    scaler.measure(memory.sample());
    linear.rearrange();
    float[] relevance = linear.relevance();
    if (!parts.contains(Part.RELEVANCE)) {
      Arrays.fill(relevance, 1);
    }
    memory.window.rescale(denseRelevance(relevance), relevance);
    memory.place(scaler);
    growTree(relevance);
    lastRescale = memory.rows();
    nextRescale =
        lastRescale
            + Math.min(
                Math.max(1, (long) (RESCALE_GROWTH * lastRescale)),
                Math.max(LEAST_RESCALE_GAP, memory.size()));
  }

  private float[] denseRelevance(float[] byColumn) {
    int[] common = scaler.common();
    float[] byPlace = new float[arknn.simd.Kernels.roundUp(common.length)];
    for (int place = 0; place < common.length; place++) {
      byPlace[place] = place == 0 ? 1 : byColumn[common[place]];
    }
    return byPlace;
  }

  private void growTree(float[] relevance) {
    if (parts.contains(Part.TREE)) {
      TreeGrower.grow(tree, memory, scaler, relevance);
    }
    nextTree = memory.rows() + Math.max(LEAST_TREE_GAP, (long) (TREE_GROWTH * memory.reach()));
  }

  /** Makes less of all that was learned before the newest {@code spared} rows. */
  void age(int spared) {
    memory.age(spared);
    nextTree = 0;
  }

  void loosen() {
    linear.age(WEIGHTS_LEFT);
  }

  /** Removes a stored row, and takes back what it taught. */
  void forget(int age) {
    Example example = memory.get(age);
    memory.window.read(age, point);
    linear.unlearn(point, example);
    if (parts.contains(Part.NAMES)) {
      names.read(point);
      names.learn(example.labelset, -1);
    }
    memory.remove(age);
  }

  /** Completes a migration, after the saved rows have been trained on. */
  void restore(Format1 saved) {
    for (int age = 0; age < memory.size(); age++) {
      memory.window.setYouth(age, saved.youths.get(saved.youths.size() - 1 - age));
    }
    if (saved.rowsTrainedOn > saved.rows.size()) {
      rescale();
      saved.restoreWeights(linear, scaler, memory.labelNumbers);
      widen();
    }
  }

  void persist(Archive archive) {
    lastRescale = archive.int64(lastRescale);
    nextRescale = archive.int64(nextRescale);
    nextTree = archive.int64(nextTree);
    rehearsals = archive.int64(rehearsals);
    rehearsalsDue = (float) archive.real(rehearsalsDue);
    scaler.persist(archive);
    memory.persist(archive, scaler);
    linear.persist(archive, memory.labelNumbers.size());
    names.persist(archive);
    tree.persist(archive);
    widen();
  }
}

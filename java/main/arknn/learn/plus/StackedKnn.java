package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.search.Nearest;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * ARkNNPlus. Neighbours' votes, a linear model and the labels' trends are stacked into a
 * probability for each label; those and the neighbours' whole labelsets into a chance for each
 * likely labelset; and the labelset of the best expected score is predicted. A lasting fall in
 * accuracy ages it all.
 */
public final class StackedKnn implements OwnLearner {
  private static final float WEIGHTS_LEFT = 0.5f;
  private static final float CURVATURE_LEFT = 0.2f;
  private static final long WINDOWS_PER_RESCALE = 2;
  private static final int LEAST_RESCALE_GAP = 1000;
  private static final double MEAN_WEIGHT_RATE = 0.001;
  private static final double LIGHTEST = 1e-6;
  private static final double HEAVIEST = 10;

  private final Goal goal;
  private final Set<Part> parts;
  private final long longestRescaleGap;
  private final Encoder encoder;
  private final SimilarityWindow window;
  private final LinearExpert linear;
  private final LabelModel labels;
  private final LabelsetModel labelsets;
  private final DriftAlarm alarm = new DriftAlarm();
  private long rows;
  private long nextRescale = 1;
  private double meanWeight;

  // Test-then-train asks about each row twice, so the last answer is kept until the model changes.
  private final Point point = new Point();
  private final Nearest neighbours;
  private final Ballot ballot = new Ballot();
  private final Candidates candidates;
  private final Chooser chooser;
  private Features answered;

  public StackedKnn(Shape shape, int k, int windowSize, Goal goal, Set<Part> parts) {
    this.goal = goal;
    this.parts = EnumSet.copyOf(parts);
    longestRescaleGap = Math.max(LEAST_RESCALE_GAP, WINDOWS_PER_RESCALE * windowSize);
    encoder = new Encoder(shape);
    window = new SimilarityWindow(encoder, windowSize);
    linear = new LinearExpert(encoder.width(), shape.labelCount());
    labels = new LabelModel(shape.labelCount(), linear, this.parts);
    candidates = new Candidates(shape.labelCount(), labels);
    labelsets = new LabelsetModel(shape.labelCount(), candidates);
    chooser = new Chooser(goal, candidates);
    neighbours = new Nearest(k);
  }

  private boolean weighsLabelsets() {
    return goal != Goal.HAMMING_SCORE && parts.contains(Part.LABELSETS);
  }

  private void look(Features x) {
    if (x.equals(answered)) {
      return;
    }
    encoder.encode(x, point);
    window.search(point, neighbours);
    if (parts.contains(Part.SQUARES)) {
      encoder.appendSquares(point);
    }
    if (parts.contains(Part.NEIGHBOURS)) {
      ballot.fill(neighbours, window);
    }
    labels.estimate(point, ballot);
    if (weighsLabelsets()) {
      labelsets.estimate(ballot, rows > 0 && parts.contains(Part.TRENDS) ? window.newest() : null);
    }
    answered = x;
  }

  @Override
  public void predict(Features x, Forecast out) {
    if (rows == 0) {
      out.clear();
      return;
    }
    look(x);
    float[] probabilities = labels.probabilities;
    boolean byLabel = !weighsLabelsets();
    for (int label = 0; label < out.labelCount(); label++) {
      out.set(label, probabilities[label], byLabel && probabilities[label] >= 0.5f);
    }
    if (!byLabel) {
      int choice = chooser.choose(labelsets.chances);
      int[] members = candidates.members(choice);
      for (int at = 0; at < candidates.sizes[choice]; at++) {
        out.set(members[at], probabilities[members[at]], true);
      }
    }
  }

  @Override
  public void train(Row row) {
    look(row.features());
    answered = null;
    Labelset truth = new Labelset(row.labels());
    float weight = relativeWeight(row.weight());
    int rowsSinceChange = alarm.watch(labels.agreement(truth));
    if (rowsSinceChange > 0 && parts.contains(Part.AGEING)) {
      window.age(rowsSinceChange - 1);
      linear.age(WEIGHTS_LEFT);
      labels.loosen(CURVATURE_LEFT);
    }
    labels.learn(point, truth, weight, rows);
    if (weighsLabelsets() && truth.complete) {
      labelsets.learn(truth, weight);
    }
    labelsets.count(truth, 1);
    Labelset leaving = window.add(row.features(), truth, weight);
    if (leaving != null) {
      labelsets.count(leaving, -1);
    }
    if (++rows == nextRescale) {
      rescale();
    }
  }

  /** Only the ratios of weights matter, and no one row may upset the model. */
  private float relativeWeight(double weight) {
    double bounded = Math.min(weight, Double.MAX_VALUE);
    meanWeight += Math.max(MEAN_WEIGHT_RATE, 1.0 / (rows + 1)) * (bounded - meanWeight);
    return (float) Math.max(LIGHTEST, Math.min(HEAVIEST, bounded / meanWeight));
  }

  private void rescale() {
    float[] relevance = linear.relevance();
    if (!parts.contains(Part.RELEVANCE)) {
      Arrays.fill(relevance, 1);
    }
    window.rescale(relevance);
    nextRescale += Math.min(rows, longestRescaleGap);
  }

  @Override
  public List<Neighbour> explain(Features x) {
    look(x);
    List<Neighbour> found = new ArrayList<>();
    for (int rank = 0; rank < neighbours.size(); rank++) {
      found.add(new Neighbour(window.exemplar(neighbours.id(rank)), neighbours.distance(rank)));
    }
    return found;
  }

  @Override
  public List<Exemplar> window() {
    return window.oldestFirst().mapToObj(window::exemplar).toList();
  }

  @Override
  public void persist(Archive archive) {
    rows = archive.int64(rows);
    nextRescale = archive.int64(nextRescale);
    meanWeight = archive.real(meanWeight);
    encoder.persist(archive);
    window.persist(archive);
    linear.persist(archive);
    labels.persist(archive);
    labelsets.persist(archive);
    alarm.persist(archive);
    if (archive.isLoading()) {
      window.oldestFirst().forEach(slot -> labelsets.count(window.labelset(slot), 1));
    }
  }
}

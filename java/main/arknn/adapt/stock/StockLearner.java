package arknn.adapt.stock;

import arknn.adapt.ForecastPrediction;
import arknn.adapt.Headers;
import arknn.adapt.Layout;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Schema;
import arknn.learn.Learner;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import moa.classifiers.Classifier;
import moa.classifiers.lazy.SAMkNN;

/** Any MOA classifier as a {@link Learner}. It is asked with the labels blanked. */
public final class StockLearner implements Learner {
  private final Classifier classifier;
  private final boolean multiLabel;
  private final InstancesHeader header;
  private final Layout layout;
  private final Labels blank;

  /** Takes over a prepared classifier: a new one, or one that was trained on this schema. */
  public StockLearner(Classifier classifier, Schema schema) {
    this.classifier = classifier;
    multiLabel = schema.isMultiLabel();
    // MOA's rules and trees look up a feature's type, and whether it is missing, in the column of
    // its number. With the labels first they would find a label there, and a blank one.
    header = Headers.featuresFirst(schema);
    layout = Layout.of(header);
    blank = Labels.unknown(schema.labelCount());
    if (!classifier.trainingHasStarted()) {
      StockGuard.run(classifier, "starting", () -> classifier.setModelContext(header));
    }
  }

  @Override
  public void predict(Features x, Forecast out) {
    out.clear();
    Instance instance = layout.instance(new Row(x, blank), header);
    if (!multiLabel) {
      double[] votes = StockGuard.call(classifier, "predicting", () -> votes(instance));
      for (int label = 0; label < Math.min(votes.length, out.labelCount()); label++) {
        out.addVote(label, votes[label] > 0 ? votes[label] : 0);
      }
      out.chooseClass();
    } else if (classifier.trainingHasStarted()) { // MOA's task never asks sooner, and some fail.
      StockGuard.run(
          classifier,
          "predicting",
          () ->
              ForecastPrediction.read(classifier.getPredictionForInstance(instance), layout, out));
    }
  }

  private double[] votes(Instance blanked) {
    return classifier instanceof SAMkNN sam
        ? SamKnnScores.votesWithoutScoring(sam, blanked)
        : classifier.getVotesForInstance(blanked);
  }

  @Override
  public void train(Row row) {
    Instance instance = layout.instance(row, header);
    StockGuard.run(classifier, "training", () -> learn(instance));
  }

  private void learn(Instance instance) {
    if (classifier instanceof SAMkNN) {
      classifier.getVotesForInstance(instance); // Where it scores its memories.
    }
    classifier.trainOnInstance(instance);
  }

  @Override
  public String toString() {
    return "MOA's " + StockGuard.name(classifier);
  }
}

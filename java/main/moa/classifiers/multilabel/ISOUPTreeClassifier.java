package moa.classifiers.multilabel;

import arknn.adapt.stock.MissingValues;
import com.yahoo.labs.samoa.instances.MultiLabelInstance;
import com.yahoo.labs.samoa.instances.Prediction;
import moa.classifiers.MultiLabelClassifier;
import moa.classifiers.multilabel.trees.ISOUPTree;

/** MOA's iSOUP-Tree as {@code meta.MLCviaMTR} runs it, but with the tree's options on top. */
public class ISOUPTreeClassifier extends ISOUPTree implements MultiLabelClassifier {
  private static final long serialVersionUID = 1L;

  @Override
  public String getPurposeString() {
    return "iSOUP-Tree: one regression tree for all labels, with perceptrons in its leaves.";
  }

  @Override
  public void trainOnInstanceImpl(MultiLabelInstance instance) {
    super.trainOnInstanceImpl(MissingValues.allAsZero(instance)); // A missing label would throw.
  }

  @Override
  public Prediction getPredictionForInstance(MultiLabelInstance instance) {
    Prediction prediction = super.getPredictionForInstance(MissingValues.featuresAsZero(instance));
    for (int label = 0; label < prediction.size(); label++) {
      double present = Math.max(0, Math.min(1, prediction.getVote(label, 1)));
      prediction.setVotes(label, new double[] {1 - present, present});
    }
    return prediction;
  }
}

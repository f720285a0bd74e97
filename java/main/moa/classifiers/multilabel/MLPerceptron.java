package moa.classifiers.multilabel;

import arknn.adapt.stock.MissingValues;
import com.yahoo.labs.samoa.instances.MultiLabelInstance;
import com.yahoo.labs.samoa.instances.Prediction;
import moa.classifiers.rules.multilabel.functions.MultiLabelPerceptronClassification;

/** MOA's multi-label perceptron, made to survive missing features. */
public class MLPerceptron extends MultiLabelPerceptronClassification {
  private static final long serialVersionUID = 1L;

  @Override
  public String getPurposeString() {
    return "A perceptron for each label.";
  }

  @Override
  public void trainOnInstanceImpl(MultiLabelInstance instance) {
    super.trainOnInstanceImpl(MissingValues.featuresAsZero(instance));
  }

  @Override
  public Prediction getPredictionForInstance(MultiLabelInstance instance) {
    return super.getPredictionForInstance(MissingValues.featuresAsZero(instance));
  }
}

package moa.classifiers.meta;

import arknn.adapt.CoreSingleLabelClassifier;
import arknn.adapt.LearnerFactory;
import arknn.adapt.options.EnumOptions;
import arknn.adapt.stock.BagParts;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.bagging.LeveragedBag;
import arknn.learn.bagging.Resampling;
import com.github.javacliparser.IntOption;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import moa.classifiers.Classifier;
import moa.core.Measurement;
import moa.options.ClassOption;

/**
 * Leveraging Bagging of CS-kNN, with a matrix for each member. It has the options of MOA's class,
 * but its model is a {@link LeveragedBag}, which can be saved and explained.
 */
public class CSB_kNN extends LeveragingBag implements LearnerFactory {
  private static final long serialVersionUID = 1L;

  public final IntOption seedOption = randomSeedOption;
  private final Bag bag = new Bag();

  public CSB_kNN() {
    baseLearnerOption =
        new ClassOption(
            "baseLearner",
            'l',
            "The members' learner. Each member gets a seed of its own.",
            Classifier.class,
            "lazy.CS_kNN");
  }

  @Override
  public String getPurposeString() {
    return "Leveraging Bagging of CS-kNN, with a random matrix for each member.";
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    LeveragedBag.Rules rules =
        new LeveragedBag.Rules(
            ensembleSizeOption.getValue(),
            EnumOptions.chosen(leveraginBagAlgorithmOption, Resampling.class),
            weightShrinkOption.getValue(),
            outputCodesOption.isSet());
    BagParts parts =
        new BagParts(baseLearnerOption.getValueAsCLIString(), shape, deltaAdwinOption.getValue());
    return new LeveragedBag(shape.labelCount(), rules, parts, seedOption.getValue());
  }

  @Override
  public void setModelContext(InstancesHeader context) {
    bag.setModelContext(context);
  }

  @Override
  public InstancesHeader getModelContext() {
    return bag.getModelContext();
  }

  @Override
  public void resetLearningImpl() {
    bag.resetLearning();
  }

  @Override
  public void trainOnInstanceImpl(Instance instance) {
    bag.trainOnInstance(instance);
  }

  @Override
  public double[] getVotesForInstance(Instance instance) {
    return bag.getVotesForInstance(instance);
  }

  @Override
  public long measureByteSize() {
    return bag.measureByteSize();
  }

  @Override
  protected Measurement[] getModelMeasurementsImpl() {
    return new Measurement[] {new Measurement("ensemble size", ensembleSizeOption.getValue())};
  }

  @Override
  public Classifier[] getSubClassifiers() {
    return new Classifier[0];
  }

  /** Stands in for the base class that this one cannot also have. */
  private final class Bag extends CoreSingleLabelClassifier {
    private static final long serialVersionUID = 1L;

    @Override
    public OwnLearner newLearner(Shape shape) {
      return CSB_kNN.this.newLearner(shape);
    }
  }
}

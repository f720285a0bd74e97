package arknn.bridge;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.learn.Learner;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * A classifier of CapyMOA's own MOA, run without a call to Python for each row. That MOA has
 * another class loader than ours, so its types can be reached only by reflection.
 */
public final class CapyMoaLearner implements Learner {
  private static final String INSTANCES = "com.yahoo.labs.samoa.instances.";

  private final Object classifier;
  private final int columns;
  private final int classColumn;
  private final Constructor<?> newInstance;
  private final Method setHeader;
  private final Method vote;
  private final Method train;
  private final Object header;

  /** The header has the stream's features in order, and the class among them. */
  public CapyMoaLearner(Object classifier, Object header) throws ReflectiveOperationException {
    this.classifier = classifier;
    this.header = header;
    ClassLoader loader = header.getClass().getClassLoader();
    Class<?> instance = loader.loadClass(INSTANCES + "Instance");
    Class<?> learner = loader.loadClass("moa.classifiers.Classifier");
    columns = (int) header.getClass().getMethod("numAttributes").invoke(header);
    classColumn = (int) header.getClass().getMethod("classIndex").invoke(header);
    newInstance =
        loader.loadClass(INSTANCES + "DenseInstance").getConstructor(double.class, double[].class);
    setHeader = instance.getMethod("setDataset", loader.loadClass(INSTANCES + "Instances"));
    vote = learner.getMethod("getVotesForInstance", instance);
    train = learner.getMethod("trainOnInstance", instance);
  }

  @Override
  public void predict(Features x, Forecast out) {
    double[] votes = (double[]) call(vote, x, Double.NaN, 1);
    out.clear();
    for (int label = 0; label < votes.length; label++) {
      out.addVote(label, votes[label] > 0 ? votes[label] : 0);
    }
    out.chooseClass();
  }

  @Override
  public void train(Row row) {
    call(train, row.features(), row.labels().first(), row.weight());
  }

  private Object call(Method method, Features x, double target, double weight) {
    double[] values = x.toDense(columns);
    for (int feature : x.missing()) {
      values[feature] = Double.NaN;
    }
    System.arraycopy(values, classColumn, values, classColumn + 1, columns - classColumn - 1);
    values[classColumn] = target;
    try {
      Object instance = newInstance.newInstance(weight, values);
      setHeader.invoke(instance, header);
      return method.invoke(classifier, instance);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(classifier.getClass().getName() + " failed", e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this CapyMOA's instances are not MOA's", e);
    }
  }
}

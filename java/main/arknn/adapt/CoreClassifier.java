package arknn.adapt;

import arknn.data.BadInputException;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.FailStop;
import arknn.state.Archive;
import arknn.state.HeapSize;
import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.ref.WeakReference;
import moa.classifiers.AbstractClassifier;
import moa.classifiers.MultiLabelClassifier;
import moa.core.Measurement;

/**
 * Presents a {@link arknn.learn.Learner} to MOA. A subclass declares its options and makes the
 * learner.
 */
public abstract class CoreClassifier extends AbstractClassifier implements LearnerFactory {
  private static final long serialVersionUID = 1L;

  private Layout layout;
  private Shape shape;
  private transient InstanceReader reader;
  private transient FailStop learner;
  private transient TaskOrder order;
  private transient long rowsTrainedOn;
  private transient long rowsWhenSized;
  private transient long bytes;
  // The header belongs to the stream: on wide data it is larger than the model.
  private transient WeakReference<InstancesHeader> header;

  @Override
  public void setModelContext(InstancesHeader context) {
    header = new WeakReference<>(context);
    if (context == null) {
      return;
    }
    Layout given = new Layout(context, this instanceof MultiLabelClassifier);
    Shape offered = Shape.of(given.schema(context));
    if (!trainingHasStarted()) {
      learner = null;
      shape = offered;
    } else if (offered.featureCount() != shape.featureCount()
        || offered.labelCount() != shape.labelCount()) {
      throw new BadInputException(
          "the model has %d features and %d labels, but the stream has %d and %d"
              .formatted(
                  shape.featureCount(),
                  shape.labelCount(),
                  offered.featureCount(),
                  offered.labelCount()));
    }
    layout = given;
    reader = new InstanceReader(given);
    order = new TaskOrder();
  }

  @Override
  public InstancesHeader getModelContext() {
    return header == null ? null : header.get();
  }

  /** MOA's ensembles give their members no header, so the first instance may have to. */
  private FailStop learnerFor(Instance instance) {
    if (layout == null) {
      setModelContext((InstancesHeader) instance.dataset());
    }
    if (learner == null) {
      learner = new FailStop(newLearner(shape));
    }
    return learner;
  }

  final Layout layout() {
    return layout;
  }

  final Forecast forecast(Instance instance) {
    FailStop ready = learnerFor(instance);
    Forecast forecast = new Forecast(shape.labelCount());
    ready.predict(reader.features(instance), order.lagToPredict(), forecast);
    return forecast;
  }

  /** Unlike MOA's, this trains on a row whose first label is missing if another is known. */
  @Override
  public void trainOnInstance(Instance instance) {
    FailStop ready = learnerFor(instance);
    Row row = reader.row(instance);
    if (row.isTrainable()) {
      trainingWeightSeenByModel += row.weight();
      ready.train(row, order.lagToTrain());
      rowsTrainedOn++;
    }
  }

  @Override
  public void trainOnInstanceImpl(Instance instance) {
    trainOnInstance(instance);
  }

  @Override
  public void resetLearningImpl() {
    learner = null;
    rowsTrainedOn = 0;
    rowsWhenSized = 0;
    if (getModelContext() == null) {
      layout = null;
    }
  }

  @Override
  public boolean isRandomizable() {
    return false;
  }

  @Override
  public long measureByteSize() {
    // A task asks at each sample, and walking a large model takes as long as hundreds of rows.
    if (rowsWhenSized == 0 || rowsTrainedOn - rowsWhenSized > rowsWhenSized / 20) {
      bytes = HeapSize.of(this);
      rowsWhenSized = rowsTrainedOn;
    }
    return bytes;
  }

  @Override
  protected Measurement[] getModelMeasurementsImpl() {
    return new Measurement[0];
  }

  @Override
  public void getModelDescription(StringBuilder out, int indent) {
    out.append(" ".repeat(indent)).append(getPurposeString());
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    Archive archive = Archive.saving();
    if (archive.flag(learner != null)) {
      learner.persist(archive);
    }
    out.writeObject(archive.toBytes());
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    reader = layout == null ? null : new InstanceReader(layout);
    order = new TaskOrder();
    Archive archive = Archive.loading((byte[]) in.readObject());
    if (archive.flag(false)) {
      // The subclass's options are not read yet, so the learner waits for the whole graph.
      in.registerValidation(
          () -> {
            learner = new FailStop(newLearner(shape));
            learner.persist(archive);
          },
          0);
    }
  }
}

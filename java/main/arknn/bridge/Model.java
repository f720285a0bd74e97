package arknn.bridge;

import arknn.adapt.LearnerFactory;
import arknn.adapt.stock.StockLearner;
import arknn.data.BadInputException;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import arknn.data.Shape;
import arknn.eval.Prequential;
import arknn.eval.Protocol;
import arknn.io.columns.NameMatch;
import arknn.learn.Learner;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.List;
import moa.classifiers.Classifier;
import moa.classifiers.MultiLabelLearner;

/** A learner, with the command that made it and the schema that it serves. */
public final class Model {
  private final String command;
  private final Classifier classifier;
  private Schema schema;
  private final Learner learner;
  private long rowsTrainedOn;
  private String notes;

  Model(String command, Classifier classifier, Schema schema) {
    this.command = command;
    this.classifier = classifier;
    this.schema = schema;
    this.learner =
        classifier instanceof LearnerFactory ours
            ? ours.newLearner(Shape.of(schema))
            : new StockLearner(classifier, schema);
  }

  /** An untrained model. A {@code seed} that is not null replaces the command's own. */
  public static Model create(String command, Schema schema, Integer seed) {
    Classifier classifier = Catalog.create(command);
    if (classifier instanceof MultiLabelLearner != schema.isMultiLabel()) {
      throw new BadInputException(
          schema.isMultiLabel()
              ? "'%s' is a single-label learner, but the data has %d labels; try ARkNN"
                  .formatted(command, schema.labelCount())
              : "'%s' is a multi-label learner, but the data has one class column, '%s'; try kNN"
                  .formatted(command, schema.classColumn()));
    }
    if (seed != null) {
      classifier.setRandomSeed(seed);
      classifier.resetLearning();
    }
    return new Model(command, classifier, schema);
  }

  /** Begins a prequential run, which {@link #finish} ends; {@code sink} may be null. */
  public Prequential start(RowStream stream, Protocol protocol, Prequential.Sink sink) {
    return new Prequential(learner, rowsTrainedOn == 0, stream, protocol, sink);
  }

  public void finish(Prequential run) {
    run.finish();
    rowsTrainedOn += run.rowsTrainedOn();
  }

  void train(Row row) {
    if (row.isTrainable()) {
      learner.train(row);
      rowsTrainedOn++;
    }
  }

  /** A model that answers as this one does now, for another thread; null if there can be none. */
  public Model twin() {
    Archive state = Archive.saving();
    try {
      persist(state);
    } catch (BadInputException stockLearner) {
      return null;
    }
    Model twin = new Model(command, classifier, schema);
    twin.persist(Archive.loading(state.toBytes()));
    return twin;
  }

  /** Names a spare class of a single-label model, for streams that reveal their classes late. */
  public void nameClass(int index, String name) {
    List<String> labels = new ArrayList<>(schema.labels());
    labels.set(index, name);
    schema = new Schema(schema.name(), schema.features(), labels, schema.classColumn());
  }

  void persist(Archive archive) {
    persistHistory(archive);
    learner.persist(archive);
  }

  void persistHistory(Archive archive) {
    notes = archive.text(notes);
    rowsTrainedOn = archive.int64(rowsTrainedOn);
  }

  /** The text that the driver keeps with the model, or null. */
  public String notes() {
    return notes;
  }

  public void setNotes(String notes) {
    this.notes = notes;
  }

  public long rowsTrainedOn() {
    return rowsTrainedOn;
  }

  public String command() {
    return command;
  }

  public Classifier classifier() {
    return classifier;
  }

  public Schema schema() {
    return schema;
  }

  /** The schema of the rows that the learner stores. */
  public Schema storedSchema() {
    int width = learner.projectedWidth();
    if (width == 0) {
      return schema;
    }
    List<Column> images = NameMatch.numbered("z", 0, width).stream().map(Column::numeric).toList();
    return new Schema(schema.name(), images, schema.labels(), schema.classColumn());
  }

  public Learner learner() {
    return learner;
  }
}

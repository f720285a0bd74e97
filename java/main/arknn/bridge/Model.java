package arknn.bridge;

import arknn.adapt.LearnerFactory;
import arknn.adapt.stock.StockLearner;
import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import arknn.data.Shape;
import arknn.eval.Prequential;
import arknn.eval.Protocol;
import arknn.io.columns.NameMatch;
import arknn.io.columns.SpareClasses;
import arknn.learn.FailStop;
import arknn.state.Archive;
import arknn.state.HeapSize;
import java.util.List;
import java.util.function.Supplier;
import moa.classifiers.Classifier;
import moa.classifiers.MultiLabelLearner;

/** A learner, with the command that made it and the schema that it serves. */
public final class Model {
  private final String command;
  private final Classifier classifier;
  private final FailStop learner;
  private Schema schema;
  private int outputCount;
  private long rowsTrainedOn;
  private String notes;

  Model(String command, Classifier classifier, Schema schema) {
    this.command = command;
    this.classifier = classifier;
    setSchema(schema);
    this.learner =
        new FailStop(
            classifier instanceof LearnerFactory ours
                ? ours.newLearner(Shape.of(schema))
                : new StockLearner(classifier, schema));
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

  /** The learner's forecast, but with a single-label one's votes turned into probabilities. */
  void predict(Features x, Forecast out) {
    learner.predict(x, out);
    if (schema.isMultiLabel()) {
      return;
    }
    double votes = 0;
    int best = 0;
    for (int output = 0; output < outputCount; output++) {
      votes += out.score(output);
      best = out.score(output) > out.score(best) ? output : best;
    }
    for (int output = 0; output < outputCount; output++) {
      out.set(output, votes == 0 ? 1.0 / outputCount : out.score(output) / votes, output == best);
    }
  }

  /** Makes, on any thread, models that answer as this one does now; null if there can be none. */
  public Supplier<Model> twins() {
    if (!Threads.heapHoldsCopiesOf(heapBytes())) {
      return null;
    }
    Archive archive = Archive.saving();
    try {
      persist(archive);
    } catch (BadInputException stockLearner) {
      return null;
    }
    byte[] state = archive.toBytes();
    return () -> {
      Model twin;
      synchronized (classifier) {
        twin = new Model(command, classifier, schema);
      }
      twin.persist(Archive.loading(state));
      return twin;
    };
  }

  /** Gives the first spare classes their names; see {@link SpareClasses}. */
  public void nameClasses(List<String> names) {
    setSchema(SpareClasses.named(schema, names));
  }

  private void setSchema(Schema schema) {
    this.schema = schema;
    outputCount = SpareClasses.without(schema).size();
  }

  /** The labels or classes that an answer covers: the schema's, without the spare ones. */
  public List<String> outputs() {
    return schema.labels().subList(0, outputCount);
  }

  public int outputCount() {
    return outputCount;
  }

  /** Writes the body of a {@link ModelFile}. */
  void save(Archive archive) {
    archive.text(command);
    OptionTree.save(archive, classifier);
    Schema.persist(archive, schema);
    persist(archive);
  }

  static Model load(Archive archive) {
    String command = archive.text(null);
    Classifier classifier = OptionTree.load(archive);
    Model model = new Model(command, classifier, Schema.persist(archive, null));
    model.persist(archive);
    return model;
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

  public FailStop learner() {
    return learner;
  }

  /** The heap that the learner holds. */
  public long heapBytes() {
    return HeapSize.of(learner);
  }
}

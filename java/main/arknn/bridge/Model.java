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
import arknn.io.plan.Encoder;
import arknn.io.plan.Encoder.Use;
import arknn.io.plan.Plan;
import arknn.io.table.Cells;
import arknn.io.table.Numbered;
import arknn.io.table.Records;
import arknn.learn.Alarming;
import arknn.learn.FailStop;
import arknn.learn.Forgetting;
import arknn.learn.Growing;
import arknn.learn.Learner;
import arknn.learn.OwnLearner.Exemplar;
import arknn.state.Archive;
import arknn.state.HeapSize;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import moa.classifiers.Classifier;
import moa.classifiers.MultiLabelLearner;

/**
 * A learner, with the command that made it and the plan that turns columns into its rows. It serves
 * one thread at a time. The learner itself is made once the first labels have shown the task.
 */
public final class Model {
  /** A learner that cannot grow, and begins with one row, has room for so many classes. */
  private static final int SPARE_CLASSES = 256;

  private final Integer seed;
  private String command;
  private Classifier classifier;
  private Plan plan = new Plan();
  private Schema replayed; // Of rows that were encoded elsewhere, in place of a plan; or null.
  private FailStop learner;
  private long rowsTrainedOn;
  private String notes;
  private String metadata = "{}";
  private final RowIds ids = new RowIds();
  private int mostFields = Integer.MAX_VALUE;
  private int mostLabels = Integer.MAX_VALUE;

  // What serves single records, made when the first one comes.
  private Records toLearn;
  private Records toPredict;
  private final Map<Use, Encoder> encoders = new EnumMap<>(Use.class);
  private Forecast forecast;

  Model(String command, Classifier classifier, Integer seed) {
    this.command = command;
    this.classifier = classifier;
    this.seed = seed;
    if (classifier != null && !(classifier instanceof MultiLabelLearner)) {
      plan.preferClass();
    }
  }

  /**
   * An untrained model that knows no column yet.
   *
   * @param command null for ARkNN, or kNN if the data turns out to have one class a row
   * @param seed if not null, it replaces the command's own
   */
  public static Model create(String command, Integer seed) {
    return new Model(command, command == null ? null : classifier(command, seed), seed);
  }

  /** An untrained model for the rows of a schema. */
  public static Model create(String command, Schema schema, Integer seed) {
    Model model = create(command, seed);
    if (schema.growth() == null) {
      model.plan = Plan.of(schema);
    } else {
      model.replayed = schema;
    }
    model.learner();
    return model;
  }

  private static Classifier classifier(String command, Integer seed) {
    Classifier classifier = Catalog.create(command);
    if (seed != null) {
      classifier.setRandomSeed(seed);
      classifier.resetLearning();
    }
    return classifier;
  }

  /** The predicted tags of a record, or its class, with their probabilities, likeliest first. */
  public Map<String, Double> tag(Map<String, ?> record) {
    return tag(record, 0, Double.NaN);
  }

  /** As {@link #tag(Map)}, with the limits of {@link LabelChoice#likeliest}. */
  public Map<String, Double> tag(Map<String, ?> record, int top, double threshold) {
    Map<String, Double> tags = new LinkedHashMap<>();
    if (isStarted()) {
      Forecast answer = forecast(features(record), Learner.UNKNOWN_LAG);
      for (int label : LabelChoice.likeliest(plan, answer, top, threshold)) {
        tags.put(plan.label(label), answer.score(label));
      }
    }
    return tags;
  }

  /** Learns a record. See {@link Records#of(Map, Object)} for the forms of its labels. */
  public void learn(Map<String, ?> record, Object labels) {
    train(encode(record, labels), Learner.UNKNOWN_LAG);
  }

  /** As {@link #learn(Cells, String, int)}, for a record. */
  public boolean learn(Map<String, ?> record, Object labels, String id) {
    return learn(records(true).of(record, labels), id, Learner.UNKNOWN_LAG);
  }

  /**
   * Learns a row in place of the one that had its id. Returns false, and changes nothing, if that
   * was the same row with the same labels.
   */
  boolean learn(Cells cells, String id, int lag) {
    if (!forgets()) {
      throw new BadInputException(
          name()
              + " cannot forget or correct a row, so it takes no ids; use ARkNN, ARkNNPlus or kNN");
    }
    RowIds.Learned before = ids.get(id);
    long features = Fingerprint.ofFeatures(cells);
    boolean sameFeatures = before != null && before.features() == features;
    Row row = sameFeatures ? encode(cells, new Encoder(plan, Use.RELABEL)) : encode(cells);
    long labels = Fingerprint.ofLabels(row);
    if (!row.isTrainable() || (sameFeatures && before.labels() == labels)) {
      return false;
    }
    forget(id);
    train(row, lag);
    ids.put(id, new RowIds.Learned(rowsTrainedOn - 1, features, labels));
    if (ids.needsTrimming()) {
      ids.trim(learner.window(), rowsTrainedOn);
    }
    return true;
  }

  /** Takes the row of an id out of the learner's memory. Returns whether the id was known. */
  public boolean forget(String id) {
    RowIds.Learned learned = ids.get(id);
    if (learned != null) {
      learner.forget(learned.age(rowsTrainedOn));
      ids.remove(id);
    }
    return learned != null;
  }

  /** The ids of some stored rows, null where a row has none; or null if no row has had one. */
  public String[] ids(List<Exemplar> stored) {
    return ids.isEmpty() ? null : ids.of(stored, rowsTrainedOn);
  }

  /** From now on, a row that would take the model past either count is refused. */
  public void limit(int fields, int labels) {
    mostFields = fields;
    mostLabels = labels;
  }

  /** How many times the learner has noticed drift. */
  public long alarms() {
    return learner == null ? 0 : learner.as(Alarming.class).map(Alarming::alarms).orElse(0L);
  }

  /** A record as a row to {@link #train} on. If it is bad, the model stays as it was. */
  public Row encode(Map<String, ?> record, Object labels) {
    return encode(records(true).of(record, labels));
  }

  /** A record's features. Nothing in the model changes. */
  public Features features(Map<String, ?> record) {
    return features(records(false).of(record, null));
  }

  Records records(boolean learned) {
    if (toLearn == null) {
      toLearn = new Records();
      toPredict = new Records();
    }
    return learned ? toLearn : toPredict;
  }

  Row encode(Cells cells) {
    return encode(cells, encoder(Use.LEARN));
  }

  /** It is kept, and so need not match the same columns again. */
  Encoder encoder(Use use) {
    Encoder encoder = encoders.get(use);
    if (encoder == null) {
      encoder = new Encoder(plan, use);
      encoders.put(use, encoder);
    }
    return encoder;
  }

  private Row encode(Cells cells, Encoder encoder) {
    Row row;
    try {
      row = encoder.encode(cells);
      checkTask();
      if (plan.fieldCount() > mostFields || plan.labelCount() > mostLabels) {
        throw new BadInputException(
            "a model may have at most %d fields and %d tags".formatted(mostFields, mostLabels));
      }
    } catch (RuntimeException e) {
      plan.rollBack();
      throw e;
    }
    plan.commit();
    if (learner == null && plan.hasTask()) {
      plan.makeRoom(plan.isSingleLabel() && !grows() ? SPARE_CLASSES : 0);
      learner();
      return new Row(
          row.features(), row.labels().widened(Shape.of(schema()).labelCount()), row.weight());
    }
    return row;
  }

  Features features(Cells cells) {
    return encoder(Use.PREDICT).encode(cells).features();
  }

  /** Trains on a row of this model's plan, if it {@link Row#isTrainable is trainable}. */
  public void train(Row row, int lag) {
    if (row.isTrainable()) {
      learner().train(row, lag);
      rowsTrainedOn++;
    }
  }

  /** The answer for some features, which is valid until the next call. */
  Forecast forecast(Features x, int lag) {
    forecast = forecast == null ? new Forecast(0) : forecast;
    predict(learner(), x, lag, forecast);
    return forecast;
  }

  /** A learner's forecast, but with a single-label one's votes turned into probabilities. */
  void predict(Learner predictor, Features x, int lag, Forecast out) {
    out.widen(plan.shapeLabelCount());
    predictor.predict(x, lag, out);
    if (plan.isSingleLabel()) {
      LabelChoice.chooseClass(plan, out, rowsTrainedOn == 0);
    }
  }

  /** Whether the learner takes new features and labels as they come. */
  public boolean grows() {
    return can(Growing.class);
  }

  /** Whether the learner can drop a row, as it must for rows to have ids. */
  public boolean forgets() {
    return can(Forgetting.class);
  }

  private boolean can(Class<?> ability) {
    if (classifier == null) {
      return Model.create("ARkNN", null).can(ability) && Model.create("kNN", null).can(ability);
    }
    Shape small = new Shape(2, 2, !(classifier instanceof MultiLabelLearner));
    Learner tried =
        learner != null
            ? learner
            : isOurs() ? ((LearnerFactory) classifier).newLearner(small) : null;
    return tried != null && tried.as(ability).isPresent();
  }

  /** Whether the learner can take several labels a row. Any can take one class. */
  public boolean takesLabels() {
    return classifier == null || classifier instanceof MultiLabelLearner;
  }

  public boolean isOurs() {
    return classifier instanceof LearnerFactory;
  }

  /** Whether the learner exists, as it does once a row or a header has shown the task. */
  public boolean isStarted() {
    return learner != null;
  }

  /** The learner, which is made now if need be. From then on a plan cannot outgrow it. */
  public FailStop learner() {
    if (learner == null) {
      Schema schema = schema();
      if (classifier == null) {
        command = schema.isMultiLabel() ? "ARkNN" : "kNN";
        classifier = classifier(command, seed);
      }
      checkTask();
      if (!grows()) {
        Shape shape = Shape.of(schema);
        if (shape.featureCount() == 0 || shape.labelCount() == 0) {
          throw new BadInputException(
              "%s cannot grow, so its first data must have a feature and a label"
                  .formatted(name()));
        }
        plan.fix(name());
      }
      learner = newLearner();
    }
    return learner;
  }

  private String name() {
    return command.strip().split("\\s", 2)[0];
  }

  /** Refuses multi-label data if the learner is single-label. */
  void checkTask() {
    boolean multiLabel =
        replayed != null ? replayed.isMultiLabel() : plan.hasTask() && !plan.isSingleLabel();
    if (multiLabel && classifier != null && !(classifier instanceof MultiLabelLearner)) {
      throw new BadInputException(
          "'%s' is a single-label learner, but the data is multi-label; try ARkNN"
              .formatted(command));
    }
  }

  private FailStop newLearner() {
    Schema schema = schema();
    Shape shape = Shape.of(schema);
    boolean multiLabel = classifier instanceof MultiLabelLearner;
    Learner made;
    if (classifier instanceof LearnerFactory ours) {
      made = ours.newLearner(shape);
    } else {
      List<String> labels = new ArrayList<>(schema.labels());
      labels.addAll(new Numbered("(spare) ", labels.size(), shape.labelCount() - labels.size()));
      String classColumn = multiLabel ? null : schema.classColumn();
      made =
          new StockLearner(
              classifier, new Schema(schema.name(), schema.features(), labels, classColumn));
    }
    return new FailStop(new NamedLabels(made, schema, plan));
  }

  /** Begins a prequential run, which {@link #finish} ends; {@code sink} may be null. */
  public Prequential start(RowStream stream, Protocol protocol, Prequential.Sink sink) {
    return new Prequential(learner(), rowsTrainedOn == 0, stream, protocol, sink);
  }

  public void finish(Prequential run) {
    run.finish();
    rowsTrainedOn += run.rowsTrainedOn();
  }

  /** Makes, on any thread, learners that answer as this one does now; null if there can be none. */
  public Supplier<Learner> twins() {
    if (!Threads.heapHoldsCopiesOf(heapBytes())) {
      return null;
    }
    Archive archive = Archive.saving();
    try {
      learner().persist(archive);
    } catch (BadInputException stockLearner) {
      return null;
    }
    byte[] state = archive.toBytes();
    return () -> {
      FailStop twin;
      synchronized (this) {
        twin = newLearner();
      }
      twin.persist(Archive.loading(state));
      return twin;
    };
  }

  /** Writes the body of a {@link ModelFile}. */
  void save(Archive archive) {
    if (plan.hasTask()) {
      learner();
    }
    if (classifier == null || replayed != null) {
      throw new BadInputException("this model has no columns of its own, so it cannot be saved");
    }
    archive.text(command);
    OptionTree.save(archive, classifier);
    persistAllButLearner(archive);
    if (learner != null) {
      learner.persist(archive);
    }
  }

  static Model load(Archive archive) {
    Model model = new Model(archive.text(null), OptionTree.load(archive), null);
    model.persistAllButLearner(archive);
    if (model.plan.hasTask()) {
      model.learner().persist(archive);
    }
    return model;
  }

  void persistAllButLearner(Archive archive) {
    if (archive.format() == 1) {
      plan = Plan.ofFormat1(Schema.persist(archive, null));
    } else {
      plan.persist(archive);
    }
    notes = archive.text(notes);
    rowsTrainedOn = archive.int64(rowsTrainedOn);
    if (archive.format() > 1) {
      metadata = archive.text(metadata);
      ids.persist(archive);
    }
  }

  /** The JSON object that the user keeps with the model, such as a stream offset. */
  public String metadata() {
    return metadata;
  }

  public void setMetadata(String metadata) {
    this.metadata = metadata;
  }

  /** The text that the driver keeps with the model, or null. */
  public String notes() {
    return notes;
  }

  public void setNotes(String notes) {
    this.notes = notes;
  }

  /** Null while the data has yet to choose the default learner. */
  public String command() {
    return command;
  }

  public Classifier classifier() {
    return classifier;
  }

  public Plan plan() {
    return plan;
  }

  public long rowsTrainedOn() {
    return rowsTrainedOn;
  }

  /** A live view of the features and labels, once the task is known. */
  public Schema schema() {
    return replayed != null ? replayed : plan.schema("data", List.of());
  }

  /** The names of the labels or classes, by their index. */
  public List<String> outputs() {
    return schema().labels();
  }

  /** The schema of the rows that the learner stores. */
  public Schema storedSchema() {
    Schema schema = schema();
    int width = learner().projectedWidth();
    if (width == 0) {
      return schema;
    }
    List<Column> images = new Numbered("z", 0, width).stream().map(Column::numeric).toList();
    return new Schema(schema.name(), images, schema.labels(), schema.classColumn());
  }

  /** The heap that the model holds: its learner, its options, its plan and its scratch space. */
  public long heapBytes() {
    return HeapSize.of(this);
  }
}

package arknn.bridge;

import arknn.data.BadInputException;
import arknn.data.Row;
import arknn.eval.Job;
import arknn.io.json.Json;
import arknn.io.plan.EncodedRows;
import arknn.io.plan.Encoder.Use;
import arknn.io.plan.FirstPass;
import arknn.io.plan.Kind;
import arknn.io.plan.Plan;
import arknn.io.table.Cells;
import arknn.io.table.Table;
import arknn.learn.Learner;
import java.util.List;
import java.util.function.Supplier;

/** Trains a model on a batch, which is first read to its end, so that a bad row changes nothing. */
public final class Training implements Job {
  private final Model model;
  private final Plan plan;
  private final Supplier<Table> tables;
  private final Answers answers;
  private final int lag;
  private List<String> classes = List.of();
  private List<?> ids;
  private Table identified;
  private boolean reorders;
  private FirstPass rows;
  private boolean checked;
  private long done;

  /**
   * Prepares to train.
   *
   * @param tables opens the batch, anew each time
   * @param answers if not null, it gets the prediction for each row before that is trained on
   */
  public Training(Model model, Supplier<Table> tables, Answers answers, int lag) {
    this.model = model;
    this.plan = model.plan();
    this.tables = tables;
    this.answers = answers;
    this.lag = lag;
  }

  /** Declares the classes or tags in a JSON list, whether or not the batch has them. */
  public void declare(String json) {
    classes = ((List<?>) Json.parse(json)).stream().map(String.class::cast).toList();
  }

  /** Gives each row an id, from a JSON list, so that it replaces any row that had it. */
  public void identify(String json) {
    ids = (List<?>) Json.parse(json);
  }

  /** Lets the learner choose the order of the rows, as it may when it sees all that it will get. */
  public void letLearnerOrder() {
    reorders = true;
  }

  @Override
  public boolean advance(long nanos) {
    if (!checked && check(nanos)) {
      return true;
    }
    long start = System.nanoTime();
    while (ids == null ? trainOnNext() : replaceNext()) {
      if (++done % 8 == 0 && System.nanoTime() - start > nanos) {
        return true;
      }
    }
    return false;
  }

  private boolean trainOnNext() {
    Row row = rows.next();
    if (row != null) {
      if (answers != null) {
        answers.add(model, model.forecast(row.features(), lag), null);
      }
      model.train(row, lag);
    }
    return row != null;
  }

  private boolean replaceNext() {
    Cells cells = identified.next();
    if (cells != null) {
      model.learn(cells, (String) ids.get((int) done), lag);
    }
    return cells != null;
  }

  /** Returns whether more is to be checked. */
  private boolean check(long nanos) {
    if (rows == null) {
      EncodedRows first = open(Use.LEARN);
      if (plan.isSingleLabel() || plan.hasTags()) {
        plan.declareLabels(classes, Kind.TAGS);
      }
      rows = new FirstPass(first, () -> open(Use.SCORE), FirstPass.Reach.END, Long.MAX_VALUE);
    }
    if (rows.advance(nanos)) {
      return true;
    }
    model.checkTask();
    if (!plan.hasTask()) {
      throw new BadInputException("the batch has no labels");
    }
    checked = true;
    if (ids != null) {
      // A row that comes again must not count twice, so each is encoded anew as it is learned.
      plan.rollBack();
      identified = tables.get();
      return false;
    }
    plan.commit();
    Learner learner = model.learner();
    if (reorders) {
      rows.reorder(all -> learner.trainingOrder(all.stream().map(Row::labels).toList()));
    }
    return false;
  }

  private EncodedRows open(Use use) {
    return new EncodedRows(tables.get(), null, model.encoder(use), false);
  }

  /** Must follow a failure or an interruption. Returns how many rows have been learned. */
  public long abandon() {
    if (!checked) {
      plan.rollBack();
    }
    return done;
  }
}

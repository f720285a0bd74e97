package arknn.learn;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.state.Archive;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Stops a learner for good once a call has failed midway, as when the heap runs out. Its state may
 * then be half changed, and its answers wrong with no sign of it. A {@link BadInputException} does
 * not stop it, as learners refuse input before they change anything.
 */
public final class FailStop implements OwnLearner, Forgetting {
  private final Learner inner;
  // Set for the length of each call, so that marking a failure needs no memory.
  private boolean unfinished;

  public FailStop(Learner inner) {
    this.inner = inner;
  }

  // Predict and train are spelt out because a lambda for each row is slow until it is compiled.
  @Override
  public void predict(Features x, int lag, Forecast out) {
    begin();
    try {
      inner.predict(x, lag, out);
    } catch (BadInputException refusal) {
      throw ended(refusal);
    }
    unfinished = false;
  }

  @Override
  public void train(Row row, int lag) {
    begin();
    try {
      inner.train(row, lag);
    } catch (BadInputException refusal) {
      throw ended(refusal);
    }
    unfinished = false;
  }

  @Override
  public void predict(Features x, Forecast out) {
    predict(x, UNKNOWN_LAG, out);
  }

  @Override
  public void train(Row row) {
    train(row, UNKNOWN_LAG);
  }

  @Override
  public int[] trainingOrder(List<Labels> table) {
    return inner.trainingOrder(table);
  }

  @Override
  public void forget(long age) {
    Forgetting forgetting = inner.as(Forgetting.class).orElseThrow();
    guarded(
        () -> {
          forgetting.forget(age);
          return null;
        });
  }

  @Override
  public List<Neighbour> explain(Features x) {
    return guarded(() -> OwnLearner.require(inner, "show its neighbours").explain(x));
  }

  @Override
  public List<Exemplar> window() {
    checkIntact();
    return OwnLearner.require(inner, "show a window").window();
  }

  @Override
  public int projectedWidth() {
    return inner.as(OwnLearner.class).map(OwnLearner::projectedWidth).orElse(0);
  }

  @Override
  public void persist(Archive archive) {
    checkIntact();
    OwnLearner.require(inner, "be saved").persist(archive);
  }

  @Override
  public <T> Optional<T> as(Class<T> ability) {
    return inner.as(ability).map(able -> ability.isInstance(this) ? ability.cast(this) : able);
  }

  /** Refuses if an earlier call failed midway. */
  public void checkIntact() {
    if (unfinished) {
      throw new BadInputException(
          "this model failed in the middle of a row, so it can no longer be used or saved;"
              + " load a saved one, or train a new one");
    }
  }

  private void begin() {
    checkIntact();
    unfinished = true;
  }

  private BadInputException ended(BadInputException refusal) {
    unfinished = false;
    return refusal;
  }

  private <T> T guarded(Supplier<T> call) {
    begin();
    try {
      T result = call.get();
      unfinished = false;
      return result;
    } catch (BadInputException refusal) {
      throw ended(refusal);
    }
  }

  @Override
  public String toString() {
    return inner.toString();
  }
}

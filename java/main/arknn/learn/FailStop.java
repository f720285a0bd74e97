package arknn.learn;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.state.Archive;
import java.util.List;
import java.util.Optional;

/**
 * Stops a learner once a call has failed midway, as when the heap runs out. Its state may then be
 * half changed, and its answers wrong with no sign of it. A {@link BadInputException} does not stop
 * it, as learners refuse input before they change anything.
 */
public final class FailStop implements OwnLearner, Forgetting {
  // Null after a failed change. Letting go of the learner makes room to report a full heap.
  private Learner inner;
  // A failed query can spoil only scratch space, so the learner can still be saved.
  private boolean queryFailed;

  public FailStop(Learner inner) {
    this.inner = inner;
  }

  @Override
  public void predict(Features x, Forecast out) {
    predict(x, UNKNOWN_LAG, out);
  }

  @Override
  public void predict(Features x, int lag, Forecast out) {
    checkUsable();
    try {
      inner.predict(x, lag, out);
    } catch (RuntimeException | Error failure) {
      queryFailed = !(failure instanceof BadInputException);
      throw failure;
    }
  }

  @Override
  public List<Neighbour> explain(Features x) {
    checkUsable();
    try {
      return OwnLearner.require(inner, "show its neighbours").explain(x);
    } catch (RuntimeException | Error failure) {
      queryFailed = !(failure instanceof BadInputException);
      throw failure;
    }
  }

  @Override
  public void train(Row row) {
    train(row, UNKNOWN_LAG);
  }

  @Override
  public void train(Row row, int lag) {
    checkUsable();
    try {
      inner.train(row, lag);
    } catch (RuntimeException | Error failure) {
      changeFailed(failure);
      throw failure;
    }
  }

  @Override
  public void forget(long age) {
    checkUsable();
    try {
      inner.as(Forgetting.class).orElseThrow(this::cannotForget).forget(age);
    } catch (RuntimeException | Error failure) {
      changeFailed(failure);
      throw failure;
    }
  }

  private BadInputException cannotForget() {
    return new BadInputException("this learner cannot forget a row");
  }

  @Override
  public int[] trainingOrder(List<Labels> table) {
    return whole().trainingOrder(table);
  }

  @Override
  public List<Exemplar> window() {
    return OwnLearner.require(whole(), "show a window").window();
  }

  @Override
  public int projectedWidth() {
    return whole().as(OwnLearner.class).map(OwnLearner::projectedWidth).orElse(0);
  }

  @Override
  public void persist(Archive archive) {
    OwnLearner.require(whole(), "be saved").persist(archive);
  }

  @Override
  public <T> Optional<T> as(Class<T> ability) {
    return whole().as(ability).map(able -> ability.isInstance(this) ? ability.cast(this) : able);
  }

  private void changeFailed(Throwable failure) {
    if (!(failure instanceof BadInputException)) {
      inner = null;
    }
  }

  private Learner whole() {
    if (inner == null) {
      throw new BadInputException(
          "this model failed in the middle of a row, so it can no longer be used or saved;"
              + " load a saved one, or train a new one");
    }
    return inner;
  }

  private void checkUsable() {
    whole();
    if (queryFailed) {
      throw new BadInputException(
          "this model failed in the middle of a prediction; save it and load it to go on");
    }
  }

  @Override
  public String toString() {
    return String.valueOf(inner);
  }
}

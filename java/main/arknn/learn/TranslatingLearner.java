package arknn.learn;

import arknn.data.Features;
import java.util.List;
import java.util.Optional;

/** A learner that gives another its rows with changed features, and shows them changed back. */
public abstract class TranslatingLearner implements OwnLearner {
  protected abstract OwnLearner inner();

  /** A query as the inner learner should see it. */
  protected abstract Features inward(Features x);

  /** One of the inner learner's rows as the caller gave it. */
  protected abstract Features outward(Features stored);

  @Override
  public final List<Neighbour> explain(Features x) {
    return inner().explain(inward(x)).stream()
        .map(found -> new Neighbour(shown(found.exemplar()), found.distance()))
        .toList();
  }

  @Override
  public final List<Exemplar> window() {
    return inner().window().stream().map(this::shown).toList();
  }

  private Exemplar shown(Exemplar row) {
    return new Exemplar(
        row.memory(), row.age(), row.weight(), outward(row.features()), row.labels());
  }

  @Override
  public final int projectedWidth() {
    return inner().projectedWidth();
  }

  @Override
  public final <T> Optional<T> as(Class<T> ability) {
    return ability.isInstance(this) ? Optional.of(ability.cast(this)) : inner().as(ability);
  }
}

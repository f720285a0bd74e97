package arknn.learn.project;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.learn.Learner;
import arknn.learn.OwnLearner;
import arknn.learn.Refitting;
import arknn.learn.Rewritable;
import arknn.state.Archive;
import java.util.List;
import java.util.function.UnaryOperator;

/** Any learner behind a projection. It sees, keeps and shows only the images of rows. */
public final class ProjectedLearner implements OwnLearner, Refitting {
  /** By then a row has left the learners' windows at their defaults. */
  private static final int ROWS_TO_SECOND_REFIT = 1024;

  private final Projector projector;
  private final int dimensions;
  private final boolean unitLength;
  private final Learner inner;
  private int rowsToRefit;

  /**
   * The learner is made for as many numeric features as the projection has dimensions.
   *
   * @param unitLength whether rows are scaled to length 1 first. A projection keeps distances but
   *     loses the zeros, so without this a short text is near to every other.
   */
  public ProjectedLearner(Projection projection, boolean unitLength, Learner inner) {
    this.projector = new Projector(projection);
    this.dimensions = projection.dimensions();
    this.unitLength = unitLength;
    this.inner = inner;
  }

  private Features scaled(Features x) {
    double square = 0;
    for (int p = 0; unitLength && p < x.size(); p++) {
      square += x.value(p) * x.value(p);
    }
    if (square == 0) {
      return x;
    }
    double length = Math.sqrt(square);
    Features.Builder unit = new Features.Builder(x.size());
    for (int p = 0; p < x.size(); p++) {
      unit.add(x.index(p), x.value(p) / length);
    }
    return unit.build();
  }

  private Features image(Features x) {
    return Features.of(projector.image(scaled(x)));
  }

  @Override
  public void predict(Features x, Forecast out) {
    if (Projection.accepts(x)) {
      inner.predict(image(x), out);
    } else {
      out.clear();
    }
  }

  @Override
  public void train(Row row) {
    Features x = row.features();
    if (Projection.accepts(x)) {
      projector.learn(scaled(x));
      inner.train(new Row(image(x), row.labels(), row.weight()));
      if (rowsToRefit > 0 && --rowsToRefit == 0) {
        refit();
      }
    }
  }

  /** An outlier is spread over all the dimensions, so the inner learner may not notice it. */
  @Override
  public void refitSoon() {
    refit();
    rowsToRefit = ROWS_TO_SECOND_REFIT;
  }

  private void refit() {
    inner.as(Rewritable.class).ifPresent(learner -> learner.rewrite(UnaryOperator.identity()));
  }

  @Override
  public List<Neighbour> explain(Features x) {
    return Projection.accepts(x)
        ? OwnLearner.require(inner, "show its neighbours").explain(image(x))
        : List.of();
  }

  @Override
  public List<Exemplar> window() {
    return OwnLearner.require(inner, "show a window").window();
  }

  @Override
  public int projectedWidth() {
    int width = inner.as(OwnLearner.class).map(OwnLearner::projectedWidth).orElse(0);
    return width > 0 ? width : dimensions;
  }

  @Override
  public void persist(Archive archive) {
    rowsToRefit = archive.format() == 1 ? 0 : archive.integer(rowsToRefit);
    projector.persist(archive);
    OwnLearner.require(inner, "be saved").persist(archive);
  }
}

package arknn.learn.windowed;

import arknn.data.Features;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.Forgetting;
import arknn.learn.Growing;
import arknn.learn.Rewritable;
import arknn.learn.project.Projection;
import arknn.search.sliding.SparseWindow;
import java.util.function.UnaryOperator;

/** kNN on the rows themselves. Unlike kNN behind a projection, it can grow and forget. */
public final class SparseKnnLearner extends KnnLearner implements Growing, Forgetting, Rewritable {
  private final SparseWindow window;

  public SparseKnnLearner(Shape shape, int k, SparseWindow window) {
    super(shape, k, window);
    this.window = window;
  }

  @Override
  public void train(Row row) {
    if (Projection.accepts(row.features())) {
      super.train(row);
    } else {
      window.skip();
      makeRoom();
    }
  }

  @Override
  public void forget(long age) {
    if (age >= 0 && age < window.ring().size()) {
      window.forget(window.ring().slot((int) age));
    }
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    window.rewrite(change);
  }
}

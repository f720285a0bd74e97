package moa.classifiers.lazy;

import arknn.adapt.CoreSingleLabelClassifier;
import arknn.adapt.options.CountOptions;
import arknn.adapt.options.RangeOptions;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.project.ProjectedWindow;
import arknn.learn.project.Projection;
import arknn.learn.sparse.Renumbered;
import arknn.learn.windowed.KnnLearner;
import arknn.learn.windowed.SparseKnnLearner;
import arknn.search.sliding.SparseWindow;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.MultiChoiceOption;

/** The plain {@link KnnLearner}. Its subclasses put a projection in front of the window. */
public class WindowedKNN extends CoreSingleLabelClassifier {
  private static final long serialVersionUID = 1L;

  public final IntOption kOption = CountOptions.neighbours(5);
  public final IntOption limitOption = CountOptions.of("limit", 'w', "The most rows kept.", 1000);
  public final MultiChoiceOption rangesOption = RangeOptions.of();

  @Override
  public String getPurposeString() {
    return "kNN over a sliding window.";
  }

  /** Null for none. */
  Projection newProjection(int featureCount, int limit) {
    return null;
  }

  @Override
  public OwnLearner newLearner(Shape shape) {
    return RangeOptions.apply(rangesOption, shape, () -> unguarded(shape));
  }

  private OwnLearner unguarded(Shape shape) {
    int k = kOption.getValue();
    int limit = limitOption.getValue();
    Projection projection = newProjection(shape.featureCount(), limit);
    if (projection != null) {
      return new KnnLearner(shape, k, new ProjectedWindow(projection, limit));
    }
    SparseWindow window = new SparseWindow(Renumbered.likelyWidth(shape), limit);
    return new Renumbered(shape, new SparseKnnLearner(shape, k, window));
  }
}

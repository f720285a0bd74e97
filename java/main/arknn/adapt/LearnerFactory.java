package arknn.adapt;

import arknn.data.Shape;
import arknn.learn.OwnLearner;

/** A MOA classifier of ours: it can hand out its algorithm, to be run on rows without MOA. */
public interface LearnerFactory {
  /** A new, untrained learner with this classifier's options and seed. */
  OwnLearner newLearner(Shape shape);
}

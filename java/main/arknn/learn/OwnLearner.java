package arknn.learn;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Labels;
import arknn.state.Archive;
import java.util.Comparator;
import java.util.List;

/** A learner of this project. Unlike MOA's or a user's, its state can be shown and saved. */
public interface OwnLearner extends Learner {
  /** The stored rows that vote on {@code x}, nearest first within each memory. */
  List<Neighbour> explain(Features x);

  /** The stored rows, oldest first within each memory. */
  List<Exemplar> window();

  /** The width of the stored rows if they are projections of the data's; otherwise 0. */
  default int projectedWidth() {
    return 0;
  }

  /** Saves the model, or loads it into a new learner with the same options and shape. */
  void persist(Archive archive);

  /** Refuses a learner that is not ours, with a message that it cannot {@code action}. */
  static OwnLearner require(Learner learner, String action) {
    return learner
        .as(OwnLearner.class)
        .orElseThrow(() -> new BadInputException(learner + " cannot " + action));
  }

  /**
   * A stored row.
   *
   * @param memory the part of the model that holds it, such as "window"
   * @param age the number of rows trained on after it
   */
  record Exemplar(String memory, long age, double weight, Features features, Labels labels) {}

  /** A stored row and its distance from a query. */
  record Neighbour(Exemplar exemplar, double distance) {
    /** Of equally near rows, the older comes first. */
    public static final Comparator<Neighbour> NEAREST_FIRST =
        Comparator.comparingDouble(Neighbour::distance)
            .thenComparingLong(neighbour -> -neighbour.exemplar().age());
  }
}

package arknn.learn;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.state.Archive;
import java.util.Comparator;
import java.util.List;

/** A stream classifier for one schema. It serves one thread at a time. */
public interface Learner {
  /**
   * Overwrites {@code out} with the answer for {@code x}. No later answer and no saved byte depends
   * on whether this was called.
   */
  void predict(Features x, Forecast out);

  /** Learns from a row that {@link Row#isTrainable is trainable}. */
  void train(Row row);

  /** The stored rows that vote on {@code x}, nearest first within each memory. */
  List<Neighbour> explain(Features x);

  /** The stored rows, oldest first within each memory. */
  List<Exemplar> window();

  /** The width of the stored rows if they are projections of the data's; otherwise 0. */
  default int projectedWidth() {
    return 0;
  }

  /** The heap that the model holds, scratch space included; -1 if it cannot be measured. */
  long byteSize();

  /** Saves the model, or loads it into a new learner with the same options and schema. */
  void persist(Archive archive);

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

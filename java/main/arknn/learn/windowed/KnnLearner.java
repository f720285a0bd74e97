package arknn.learn.windowed;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.project.ProjectedWindow;
import arknn.learn.project.Projection;
import arknn.search.Nearest;
import arknn.search.Ring;
import arknn.search.sliding.EuclideanWindow;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Single-label kNN over the latest rows, as MOA's {@code lazy.kNN} votes: each of the k nearest has
 * one vote, and so has each row that ties with the last of them. With a projected window it is
 * CS-kNN (Bahri, Bifet, Maniu, de Mello and Tziortziotis, ECAI 2020) or one of its baselines.
 */
public class KnnLearner implements OwnLearner {
  private final Shape shape;
  private final EuclideanWindow window;
  private final Ring ring;
  private final Nearest neighbours;
  private int[] classes = {};

  public KnnLearner(Shape shape, int k, EuclideanWindow window) {
    this.shape = shape;
    this.window = window;
    ring = window.ring();
    neighbours = Nearest.withTies(k);
  }

  /** Fills the neighbours, which the caller clears when done with them. */
  private void look(Features x) {
    if (ring.size() > 0 && Projection.accepts(x)) {
      window.search(x, neighbours);
    }
  }

  @Override
  public void predict(Features x, Forecast out) {
    look(x);
    out.clear();
    for (int rank = 0; rank < neighbours.size(); rank++) {
      out.addVote(classes[neighbours.id(rank)], 1);
    }
    neighbours.clear();
    out.chooseClass();
  }

  @Override
  public void train(Row row) {
    if (Projection.accepts(row.features())) {
      window.add(row.features());
      makeRoom();
      classes[ring.slot(0)] = row.labels().first();
    }
  }

  final void makeRoom() {
    if (classes.length < ring.capacity()) {
      classes = Arrays.copyOf(classes, ring.capacity());
    }
  }

  @Override
  public List<Neighbour> explain(Features x) {
    look(x);
    List<Neighbour> found = new ArrayList<>();
    for (int rank = 0; rank < neighbours.size(); rank++) {
      found.add(new Neighbour(exemplar(neighbours.id(rank)), Math.sqrt(neighbours.distance(rank))));
    }
    neighbours.clear();
    found.sort(Neighbour.NEAREST_FIRST);
    return found;
  }

  @Override
  public List<Exemplar> window() {
    List<Exemplar> rows = new ArrayList<>();
    for (int age = ring.size() - 1; age >= 0; age--) {
      Exemplar row = exemplar(ring.slot(age));
      if (row.features() != null) {
        rows.add(row);
      }
    }
    return rows;
  }

  private Exemplar exemplar(int slot) {
    Labels y = Labels.of(shape.labelCount(), classes[slot]);
    return new Exemplar("window", ring.age(slot), 1, window.features(slot), y);
  }

  @Override
  public int projectedWidth() {
    return window instanceof ProjectedWindow images ? images.dimensions() : 0;
  }

  @Override
  public void persist(Archive archive) {
    window.persist(archive);
    makeRoom();
    for (int age = ring.size() - 1; age >= 0; age--) {
      classes[ring.slot(age)] = archive.integer(classes[ring.slot(age)]);
    }
  }
}

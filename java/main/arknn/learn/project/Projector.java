package arknn.learn.project;

import arknn.data.Features;
import arknn.state.Archive;

/** A projection and its last image, since test-then-train asks for each row's twice. */
final class Projector {
  private final Projection projection;
  private final double[] image;
  private Features projected;

  Projector(Projection projection) {
    this.projection = projection;
    image = new double[projection.dimensions()];
  }

  /** The array is overwritten by the next call. */
  double[] image(Features x) {
    if (!x.equals(projected)) {
      projection.project(x, image);
      projected = x;
    }
    return image;
  }

  Projection.Change learn(Features x) {
    Projection.Change change = projection.learn(x);
    if (change != null) {
      projected = null;
    }
    return change;
  }

  void persist(Archive archive) {
    projection.persist(archive);
  }
}

package arknn.learn.project;

import arknn.data.Features;
import arknn.search.Nearest;
import arknn.search.Ring;
import arknn.search.sliding.ColumnWindow;
import arknn.search.sliding.EuclideanWindow;
import arknn.state.Archive;
import java.util.Arrays;
import java.util.List;

/** A window that keeps only the images of its rows, and carries them along if the basis changes. */
public final class ProjectedWindow implements EuclideanWindow {
  private final Projector projector;
  private final ColumnWindow images;
  private final int dimensions;

  public ProjectedWindow(Projection projection, int limit) {
    projector = new Projector(projection);
    dimensions = projection.dimensions();
    images = new ColumnWindow(dimensions, limit);
  }

  public int dimensions() {
    return dimensions;
  }

  @Override
  public Ring ring() {
    return images.ring();
  }

  @Override
  public void add(Features x) {
    images.add(projector.image(x));
    Projection.Change change = projector.learn(x);
    if (change != null) {
      images.rewrite(columns -> follow(change, columns));
    }
  }

  private void follow(Projection.Change change, double[][] columns) {
    double[][] old = columns.clone();
    for (int c = 0; c < columns.length; c++) {
      columns[c] = new double[old[c].length];
      if (c < change.shift().length) {
        Arrays.fill(columns[c], change.shift()[c]);
        Matrices.addCombination(change.rotation()[c], old, columns[c]);
      }
    }
    List<Features> recent = change.recent();
    for (int age = 0; age < Math.min(recent.size(), ring().size()); age++) {
      double[] z = projector.image(recent.get(recent.size() - 1 - age));
      for (int c = 0; c < columns.length; c++) {
        columns[c][ring().slot(age)] = z[c];
      }
    }
  }

  @Override
  public void search(Features x, Nearest out) {
    images.search(projector.image(x), out);
  }

  @Override
  public Features features(int slot) {
    return Features.of(images.row(slot));
  }

  @Override
  public void persist(Archive archive) {
    projector.persist(archive);
    images.persist(archive);
  }
}

package arknn.learn.project;

import arknn.data.Features;
import arknn.state.Archive;
import java.util.Arrays;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/**
 * A learnt projection for a learner that cannot follow a change of basis. Principal axes flip and
 * swap from one batch to the next, even where the space that they span hardly moves. So each new
 * basis is turned to lie as near to the last as it can (the orthogonal Procrustes problem), and a
 * row's image moves only as far as that space does.
 */
public final class SteadyProjection implements Projection {
  private final Projection inner;
  private final double[] innerImage;
  private double[][] directions = {}; // Where each of the inner axes points; orthonormal.

  public SteadyProjection(Projection inner) {
    this.inner = inner;
    innerImage = new double[inner.dimensions()];
  }

  @Override
  public int dimensions() {
    return inner.dimensions();
  }

  @Override
  public void project(Features x, double[] z) {
    inner.project(x, innerImage);
    Arrays.fill(z, 0);
    for (int axis = 0; axis < directions.length; axis++) {
      Matrices.addMultiple(innerImage[axis], directions[axis], z);
    }
  }

  /** Old images are meant to stay as they are, so the change has no axes to carry them along. */
  @Override
  public Change learn(Features x) {
    Change change = inner.learn(x);
    if (change == null) {
      return null;
    }
    directions = nearestOrthonormal(Matrices.product(change.rotation(), directions, dimensions()));
    return new Change(new double[0][], new double[0], change.recent());
  }

  private static double[][] nearestOrthonormal(double[][] rows) {
    if (rows.length == 0) {
      return rows;
    }
    var parts = new SingularValueDecomposition(new Array2DRowRealMatrix(rows, false));
    return parts.getU().multiply(parts.getVT()).getData();
  }

  @Override
  public void persist(Archive archive) {
    inner.persist(archive);
    directions = Matrices.persist(archive, directions);
  }
}

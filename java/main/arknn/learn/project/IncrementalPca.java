package arknn.learn.project;

import arknn.data.Features;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * PCA in batches, with a moving mean and forgetting (after Ross, Lim, Lin and Yang, 2008). Batches
 * double from one row up to their full size, so there is a basis from the second row on.
 */
public final class IncrementalPca implements Projection {
  private final int dimensions;
  private final int batchSize;
  private final int horizon;

  private Spectrum basis = Spectrum.EMPTY;
  private double[] mean;
  private double[] projectedMean = {};
  private double effectiveRows;
  private long absorbedRows;
  private List<Features> pending = new ArrayList<>();

  /** All earlier rows together never weigh more than {@code horizon} new ones. */
  public IncrementalPca(int featureCount, int dimensions, int batchSize, int horizon) {
    this.dimensions = dimensions;
    this.batchSize = batchSize;
    this.horizon = horizon;
    mean = new double[featureCount];
  }

  @Override
  public int dimensions() {
    return dimensions;
  }

  @Override
  public void project(Features x, double[] z) {
    for (int i = 0; i < basis.rank(); i++) {
      double[] axis = basis.vectors()[i];
      double sum = 0;
      for (int p = 0; p < x.size(); p++) {
        sum += axis[x.index(p)] * x.value(p);
      }
      z[i] = sum - projectedMean[i];
    }
    Arrays.fill(z, basis.rank(), dimensions, 0);
  }

  @Override
  public Change learn(Features x) {
    pending.add(x);
    return pending.size() < Math.min(batchSize, absorbedRows) ? null : absorb();
  }

  private Change absorb() {
    List<Features> rows = pending;
    pending = new ArrayList<>();
    Spectrum old = effectiveRows > horizon ? basis.times(horizon / effectiveRows) : basis;
    double oldRows = Math.min(effectiveRows, horizon);
    effectiveRows = oldRows + rows.size();
    absorbedRows += rows.size();

    CentredBatch batch = new CentredBatch(rows, mean.length);
    double share = rows.size() / effectiveRows;
    double[] drift = new double[mean.length];
    double[] retreat = new double[mean.length]; // The old mean less the new.
    for (int feature = 0; feature < mean.length; feature++) {
      double gap = batch.mean()[feature] - mean[feature];
      drift[feature] = Math.sqrt(oldRows * share) * gap;
      retreat[feature] = -gap * share;
      mean[feature] += gap * share;
    }
    basis = batch.merge(old, drift, dimensions);
    projectedMean = Matrices.apply(basis.vectors(), mean);

    double[][] rotation = new double[basis.rank()][];
    Arrays.setAll(rotation, i -> Matrices.apply(old.vectors(), basis.vectors()[i]));
    return new Change(rotation, Matrices.apply(basis.vectors(), retreat), rows);
  }

  @Override
  public void persist(Archive archive) {
    basis =
        new Spectrum(archive.doubles(basis.values()), Matrices.persist(archive, basis.vectors()));
    mean = archive.doubles(mean);
    effectiveRows = archive.real(effectiveRows);
    absorbedRows = archive.int64(absorbedRows);
    pending = archive.list(pending, Features::persist);
    projectedMean = Matrices.apply(basis.vectors(), mean);
  }
}

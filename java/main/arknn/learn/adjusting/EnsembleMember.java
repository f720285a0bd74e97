package arknn.learn.adjusting;

import arknn.data.Bits;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.ErrorMonitor;
import arknn.search.ranked.ScaledEuclidean;
import arknn.state.Archive;

/** One learner of a {@link AESAKNNSLearner}, with its record. */
final class EnsembleMember {
  private static final double FADING = 0.995;

  private final int labelCount;
  private final EnsembleRules rules;
  private final int seed;
  private final ScaledEuclidean metric;
  private MLSAkNNLearner learner;
  private ErrorMonitor monitor;
  private double fadedSubset;
  private double fadedHamming;
  private double fadedRows;

  EnsembleMember(Shape shape, EnsembleRules rules, int seed) {
    this.rules = rules;
    this.seed = seed;
    labelCount = shape.labelCount();
    metric = Subspaces.draw(shape.featureCount(), rules.featureShare(), seed);
    restart();
  }

  /** Forgets everything but the features and their ranges. */
  void restart() {
    learner = new MLSAkNNLearner(metric, labelCount, rules.member());
    monitor = rules.monitors().get();
    fadedSubset = 0;
    fadedHamming = 0;
    fadedRows = 0;
  }

  MLSAkNNLearner learner() {
    return learner;
  }

  /** Feeds the monitor label by label; returns whether the rate of errors has changed and risen. */
  boolean worsensOn(Row row) {
    long[] predicted = learner.answer(row.features()).predicted();
    double before = monitor.rate();
    boolean changed = false;
    for (int label = 0; label < labelCount; label++) {
      changed |= monitor.observe(Bits.get(predicted, label) != row.labels().has(label));
    }
    return changed && monitor.rate() > before;
  }

  void review(Row row) {
    long[] predicted = learner.answer(row.features()).predicted();
    long[] truth = row.labels().present();
    fadedSubset = FADING * fadedSubset + RowScore.SUBSET_ACCURACY.of(predicted, truth, labelCount);
    fadedHamming = FADING * fadedHamming + RowScore.HAMMING_SCORE.of(predicted, truth, labelCount);
    fadedRows = FADING * fadedRows + 1;
    learner.review(row);
  }

  boolean hasRecord() {
    return fadedRows > 0;
  }

  double quality() {
    return (fadedSubset / fadedRows) * (fadedHamming / fadedRows);
  }

  /** Saves {@code saved}, or ignores it and loads; see {@link Archive}. */
  static EnsembleMember persist(
      Archive archive, EnsembleMember saved, Shape shape, EnsembleRules rules) {
    int seed = archive.integer(archive.isLoading() ? 0 : saved.seed);
    EnsembleMember member = archive.isLoading() ? new EnsembleMember(shape, rules, seed) : saved;
    member.learner.persist(archive);
    member.monitor.persist(archive);
    member.fadedSubset = archive.real(member.fadedSubset);
    member.fadedHamming = archive.real(member.fadedHamming);
    member.fadedRows = archive.real(member.fadedRows);
    return member;
  }
}

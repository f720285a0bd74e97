package arknn.learn.adjusting;

import arknn.data.Shape;
import arknn.search.ranked.PlainEuclidean;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import moa.classifiers.core.driftdetection.ADWIN;
import moa.core.MiscUtils;

/** AESAKNNS, written literally. */
final class PlainEnsemble implements PlainWindow.Model {
  private final class Member {
    final PlainEuclidean metric;
    final PlainSwitching learner;
    final ADWIN adwin = new ADWIN();
    double subset;
    double hamming;
    double rows;

    Member(PlainEuclidean metric) {
      this.metric = metric;
      learner = new PlainSwitching(metric, shape.labelCount(), rules.member());
    }

    double[] review(double[] x, boolean[] y) {
      double[] shares = learner.predict(x);
      subset = 0.995 * subset + PlainWindow.score(RowScore.SUBSET_ACCURACY, shares, y);
      hamming = 0.995 * hamming + PlainWindow.score(RowScore.HAMMING_SCORE, shares, y);
      rows = 0.995 * rows + 1;
      learner.review(x, y);
      return shares;
    }

    void bag(double[] x, boolean[] y) {
      int weight = MiscUtils.poisson(1, random);
      if (weight > 0) {
        learner.store(x, y, weight);
      }
    }

    double quality() {
      return (subset / rows) * (hamming / rows);
    }
  }

  private final Shape shape;
  private final EnsembleRules rules;
  private final Random random;
  private final List<Member> active;
  private List<Member> reserve;
  private int time;
  private int deadline;
  int restarts;
  int promotions;

  PlainEnsemble(Shape shape, EnsembleRules rules, int seed) {
    this.shape = shape;
    this.rules = rules;
    random = new Random(seed);
    active = crew();
    reserve = crew();
    deadline = rules.reserveRows();
  }

  private List<Member> crew() {
    List<Member> crew = new ArrayList<>();
    while (crew.size() < rules.size()) {
      crew.add(new Member(subspace(shape.featureCount(), rules.featureShare(), random.nextInt())));
    }
    return crew;
  }

  static PlainEuclidean subspace(int width, double u, int seed) {
    Random random = new Random(seed);
    long size = Math.round(u * width + (1 - u) * width * random.nextGaussian() * 0.5);
    List<Integer> pool = new ArrayList<>(IntStream.range(0, width).boxed().toList());
    int[] chosen =
        IntStream.generate(() -> pool.remove(random.nextInt(pool.size())))
            .limit(Math.max(1, Math.min(width, size)))
            .sorted()
            .toArray();
    return new PlainEuclidean(width, chosen);
  }

  @Override
  public double[] predict(double[] x) {
    double[] sums = new double[shape.labelCount()];
    for (Member member : active) {
      double[] shares = member.learner.predict(x);
      IntStream.range(0, sums.length).forEach(label -> sums[label] += shares[label]);
    }
    IntStream.range(0, sums.length).forEach(label -> sums[label] /= rules.size());
    return sums;
  }

  @Override
  public void train(double[] x, boolean[] y) {
    time++;
    int restartsBefore = restarts;
    for (int i = 0; i < active.size(); i++) {
      Member member = active.get(i);
      double[] shares = member.review(x, y);
      double before = member.adwin.getEstimation();
      boolean changed = false;
      for (int label = 0; label < y.length; label++) {
        changed |= member.adwin.setInput((shares[label] >= 0.5) == y[label] ? 0 : 1);
      }
      if (changed && member.adwin.getEstimation() > before) {
        active.set(i, new Member(member.metric));
        active.get(i).learner.store(x, y, 1);
        restarts++;
      }
      active.get(i).bag(x, y);
    }
    if (restarts > restartsBefore && reserve.isEmpty()) {
      reserve = crew();
      deadline = time + rules.reserveRows();
    }
    for (Member member : reserve) {
      member.review(x, y);
      member.bag(x, y);
    }
    if (time == deadline) {
      reserve.forEach(this::promote);
      reserve = List.of();
    }
  }

  private void promote(Member candidate) {
    active.stream()
        .filter(member -> member.rows > 0)
        .reduce((a, b) -> b.quality() < a.quality() ? b : a)
        .filter(worst -> candidate.quality() > worst.quality())
        .ifPresent(
            worst -> {
              active.set(active.indexOf(worst), candidate);
              promotions++;
            });
  }

  @Override
  public int size() {
    return Stream.concat(active.stream(), reserve.stream()).mapToInt(m -> m.learner.size()).sum();
  }
}

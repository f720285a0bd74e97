package arknn.learn.adjusting;

import arknn.learn.adjusting.PlainWindow.Stored;
import arknn.search.ranked.PlainEuclidean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import moa.clusterers.kmeanspm.CoresetKMeans;

/** MLSAMkNN, written literally, on MOA's k-means. */
final class PlainDualMemory implements PlainWindow.Model {
  static {
    // This class asserts that a centre is longer than a point, where it is shorter.
    CoresetKMeans.class
        .getClassLoader()
        .setClassAssertionStatus("moa.clusterers.kmeanspm.Metric", false);
  }

  private final PlainWindow window;
  private final List<Stored> recent;
  private final List<Stored> old = new ArrayList<>();
  private final List<List<Double>> scores =
      List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  private final int k;
  private final int cap;
  private final int labelCount;
  private final Random random;

  PlainDualMemory(PlainWindow window, int k, double longShare, int labelCount, int seed) {
    this.window = window;
    this.k = k;
    this.labelCount = labelCount;
    recent = window.rows;
    int limit = window.rules.maxSize();
    cap = Math.min((int) Math.floor(longShare * limit), limit - 1);
    random = new Random(seed);
  }

  private double[] opinion(int which, double[] x) {
    List<Stored> both = Stream.concat(recent.stream(), old.stream()).toList();
    return PlainWindow.vote(
        window.byDistance(List.of(recent, old, both).get(which), x), k, labelCount);
  }

  private double mean(int which) {
    return scores.get(which).stream().reduce(0.0, Double::sum) / scores.get(which).size();
  }

  @Override
  public double[] predict(double[] x) {
    if (old.isEmpty() || scores.get(1).isEmpty()) {
      return opinion(old.isEmpty() ? 0 : 2, x);
    }
    return opinion(IntStream.range(0, 3).reduce(0, (a, b) -> mean(b) > mean(a) ? b : a), x);
  }

  @Override
  public void train(double[] x, boolean[] y) {
    for (int which = 0; which < 3; which++) {
      if (!recent.isEmpty() && (which != 1 || !old.isEmpty())) {
        scores.get(which).add(PlainWindow.score(window.rules.score(), opinion(which, x), y));
      }
    }
    Stored row = new Stored(x, y, 1);
    window.append(row);
    int limit = window.rules.maxSize();
    if (size() > limit && old.size() > cap) {
      compress();
    }
    if (size() > limit) {
      old.addAll(take(Math.max(1, cap - old.size() + 1)));
      compress();
      window.trials.clear();
    }
    if (size() > limit) {
      old.subList(0, old.size() - cap).clear();
    }
    clean(row, old);
    int best = window.chooseSize(order -> PlainWindow.vote(order, k, labelCount));
    if (best < recent.size()) {
      List<Stored> dropped = take(recent.size() - best);
      recent.forEach(anchor -> clean(anchor, dropped));
      old.addAll(dropped);
    }
  }

  private List<Stored> take(int count) {
    List<Stored> taken = new ArrayList<>(recent.subList(0, count));
    recent.subList(0, count).clear();
    int kept = Math.max(0, scores.get(0).size() - count);
    scores.forEach(list -> list.subList(0, Math.max(0, list.size() - kept)).clear());
    return taken;
  }

  private void clean(Stored anchor, List<Stored> suspects) {
    if (recent.size() <= k) {
      return;
    }
    List<Stored> others = recent.stream().filter(row -> row != anchor).toList();
    double radius = -1;
    for (Stored row : PlainEuclidean.first(k, window.byDistance(others, anchor.x))) {
      if (IntStream.range(0, labelCount).anyMatch(label -> row.y[label] == anchor.y[label])) {
        radius = Math.max(radius, window.metric.between(anchor.x, row.x));
      }
    }
    for (Stored row : PlainEuclidean.first(k, window.byDistance(suspects, anchor.x))) {
      if (window.metric.between(anchor.x, row.x) <= radius && row.y[0] != anchor.y[0]) {
        suspects.remove(row);
      }
    }
  }

  private void compress() {
    Map<String, List<Stored>> groups = new LinkedHashMap<>();
    old.forEach(
        row ->
            groups.computeIfAbsent(Arrays.toString(row.y), key -> new ArrayList<>()).add(0, row));
    old.clear();
    for (List<Stored> group : groups.values()) {
      int count = Math.max(1, group.size() / 2);
      if (group.size() == 1
          || group.stream().flatMapToDouble(row -> Arrays.stream(row.x)).anyMatch(this::isHuge)) {
        old.addAll(group.subList(0, count));
        continue;
      }
      List<double[]> points =
          group.stream()
              .map(row -> DoubleStream.concat(DoubleStream.of(1), Arrays.stream(row.x)).toArray())
              .toList();
      List<double[]> centres = CoresetKMeans.generatekMeansPlusPlusCentroids(count, points, random);
      CoresetKMeans.kMeans(centres, points);
      centres.forEach(centre -> old.add(new Stored(centre, group.get(0).y, 1)));
    }
  }

  private boolean isHuge(double value) {
    return Math.abs(value) > 1e150;
  }

  @Override
  public int size() {
    return recent.size() + old.size();
  }
}

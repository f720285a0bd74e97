package arknn.learn.adjusting;

import arknn.search.ranked.PlainEuclidean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The window that picks its own size, written literally, with the vote and the row scores. */
final class PlainWindow {
  /** A learner, written literally. */
  interface Model {
    double[] predict(double[] x);

    void train(double[] x, boolean[] y);

    int size();
  }

  static final class Stored {
    final double[] x;
    final boolean[] y;
    final int weight;
    final boolean[] off;
    final Map<Integer, Double> later = new HashMap<>();
    int errors;

    Stored(double[] x, boolean[] y, int weight) {
      this.x = x;
      this.y = y;
      this.weight = weight;
      off = new boolean[y.length];
    }
  }

  final PlainEuclidean metric;
  final WindowRules rules;
  final List<Stored> rows = new ArrayList<>();
  Map<Integer, double[]> trials = new HashMap<>();

  PlainWindow(PlainEuclidean metric, WindowRules rules) {
    this.metric = metric;
    this.rules = rules;
  }

  List<Stored> byDistance(List<Stored> list, double[] x) {
    return PlainEuclidean.sorted(list, i -> metric.between(x, list.get(i).x));
  }

  void append(Stored row) {
    metric.widen(row.x);
    for (int j = 0; j < rows.size(); j++) {
      rows.get(j).later.put(rows.size() - j, metric.between(row.x, rows.get(j).x));
    }
    rows.add(row);
  }

  int chooseSize(Function<List<Stored>, double[]> vote) {
    int n = rows.size();
    if (n < 2 * rules.minSize()) {
      return n;
    }
    List<Integer> sizes = new ArrayList<>(List.of(n));
    for (int last = n; last >= 2 * rules.minSize(); sizes.add(last)) {
      last = Math.max(1, (int) Math.floor(last * rules.ratio()));
    }
    trials.keySet().removeIf(start -> !sizes.contains(n - start));
    int best = n;
    double bestMerit = -1;
    for (int size : sizes) {
      int start = n - size;
      double[] trial = trials.computeIfAbsent(start, key -> new double[2]);
      for (int i = start + (int) trial[0]; i < n; i++) {
        int gap = i - start;
        List<Stored> before = rows.subList(start, i);
        List<Stored> order = PlainEuclidean.sorted(before, j -> before.get(j).later.get(gap - j));
        trial[1] += score(rules.score(), vote.apply(order), rows.get(i).y);
        trial[0]++;
      }
      if (trial[1] / trial[0] > bestMerit) {
        bestMerit = trial[1] / trial[0];
        best = size;
      }
    }
    Map<Integer, double[]> kept = new HashMap<>();
    for (Map.Entry<Integer, double[]> trial : trials.entrySet()) {
      if (trial.getKey() >= n - best) {
        kept.put(trial.getKey() - (n - best), trial.getValue());
      }
    }
    trials = kept;
    return best;
  }

  void store(Stored row, double penalty, Function<List<Stored>, double[]> vote) {
    append(row);
    rows.removeIf(stored -> stored.errors > penalty * row.y.length);
    rows.subList(0, rows.size() - chooseSize(vote)).clear();
    if (rows.size() == rules.maxSize()) {
      rows.remove(0);
    }
  }

  static double share(List<Stored> voters, int label) {
    double favour = 0;
    double total = 0;
    for (Stored voter : voters) {
      favour += voter.y[label] ? voter.weight : 0;
      total += voter.weight;
    }
    return total == 0 ? 0 : favour / total;
  }

  static double[] vote(List<Stored> order, int k, int labelCount) {
    double[] shares = new double[labelCount];
    for (int label = 0; label < labelCount; label++) {
      shares[label] = share(PlainEuclidean.first(k, order), label);
    }
    return shares;
  }

  static double score(RowScore kind, double[] shares, boolean[] y) {
    double agreeing = 0;
    double both = 0;
    double either = 0;
    double predicted = 0;
    double present = 0;
    for (int label = 0; label < y.length; label++) {
      boolean z = shares[label] >= 0.5;
      agreeing += z == y[label] ? 1 : 0;
      both += z && y[label] ? 1 : 0;
      either += z || y[label] ? 1 : 0;
      predicted += z ? 1 : 0;
      present += y[label] ? 1 : 0;
    }
    double score =
        switch (kind) {
          case SUBSET_ACCURACY -> agreeing == y.length ? 1 : 0;
          case HAMMING_SCORE -> agreeing / y.length;
          case ACCURACY -> both / either;
          case PRECISION -> both / predicted;
          case RECALL -> both / present;
          case F_MEASURE -> 2 * both / (present + predicted);
        };
    return Double.isNaN(score) ? 0 : score;
  }
}

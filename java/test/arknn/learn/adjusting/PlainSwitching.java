package arknn.learn.adjusting;

import arknn.learn.adjusting.PlainWindow.Stored;
import arknn.search.ranked.PlainEuclidean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** MLSAkNN, written literally. */
final class PlainSwitching implements PlainWindow.Model {
  private final PlainWindow window;
  private final SwitchingRules rules;
  private final int[] ks;
  private final List<boolean[][]> hits = new ArrayList<>();

  PlainSwitching(PlainEuclidean metric, int labelCount, SwitchingRules rules) {
    this.rules = rules;
    window = new PlainWindow(metric, rules.window());
    ks = new int[labelCount];
    Arrays.fill(ks, 3);
  }

  private List<Stored> order(double[] x) {
    List<Stored> newestFirst = new ArrayList<>(window.rows);
    Collections.reverse(newestFirst);
    return window.byDistance(newestFirst, x);
  }

  private static double share(List<Stored> order, int label, int k) {
    List<Stored> voters = new ArrayList<>();
    for (int rank = 0; rank < order.size() && voters.size() < k; rank++) {
      if (!order.get(rank).off[label]) {
        voters.add(order.get(rank));
      }
    }
    return PlainWindow.share(voters, label);
  }

  private double[] vote(List<Stored> order) {
    double[] shares = new double[ks.length];
    Arrays.setAll(shares, label -> share(order, label, ks[label]));
    return shares;
  }

  @Override
  public double[] predict(double[] x) {
    return vote(order(x));
  }

  @Override
  public void train(double[] x, boolean[] y) {
    review(x, y);
    store(x, y, 1);
  }

  void store(double[] x, boolean[] y, int weight) {
    window.store(new Stored(x, y, weight), rules.penalty(), this::vote);
  }

  void review(double[] x, boolean[] y) {
    if (window.rows.isEmpty()) {
      return;
    }
    List<Stored> order = order(x);
    boolean[][] now = new boolean[ks.length][8];
    hits.add(0, now);
    for (int label = 0; label < ks.length; label++) {
      for (int c = 1; c <= 7; c += 2) {
        now[label][c] = (share(order, label, c) >= 0.5) == y[label];
      }
      for (int rank = 0, found = 0; rank < order.size() && found < ks[label]; rank++) {
        Stored row = order.get(rank);
        found += row.off[label] ? 0 : 1;
        row.errors += !row.off[label] && row.y[label] != y[label] ? 1 : 0;
        row.off[label] = row.y[label] != y[label];
      }
      for (int c = 1, most = -1; c <= 7; c += 2) {
        int count = 0;
        for (boolean[][] past : PlainEuclidean.first(rules.historySize(), hits)) {
          count += past[label][c] ? 1 : 0;
        }
        ks[label] = count > most ? c : ks[label];
        most = Math.max(most, count);
      }
    }
  }

  @Override
  public int size() {
    return window.rows.size();
  }
}

package arknn.drift;

import arknn.data.BadInputException;
import arknn.data.Features;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Features trade places: numbers with numbers, and declared categories with those that have as many
 * values. Text and other categories stay, as a learner that reads them raw would not see them move.
 */
public final class FeaturePermutation implements Drift {
  private final RowStream source;
  private final double share;
  private final BitSet seen = new BitSet();
  private Permutation latest = Permutation.IDENTITY;

  /** That share of the features that have had a value other than 0 takes part. */
  public FeaturePermutation(RowStream source, double share) {
    this.source = source;
    this.share = share;
  }

  @Override
  public void observe(Row row) {
    for (int p = 0; p < row.features().size(); p++) {
      seen.set(row.features().index(p));
    }
  }

  @Override
  public Concept next(Random random) {
    Map<Integer, List<Integer>> byCategoryCount = new TreeMap<>();
    for (int feature : seen.stream().toArray()) {
      Schema.Column column = source.schema().features().get(feature);
      if (!column.isTerm()) {
        byCategoryCount
            .computeIfAbsent(column.categories().size(), unused -> new ArrayList<>())
            .add(feature);
      }
    }
    byCategoryCount.values().removeIf(group -> group.size() < 2);
    if (byCategoryCount.isEmpty()) {
      throw new BadInputException(
          "PermuteFeatures needs two columns of numbers; for text or categories, use SwapLabels");
    }
    for (List<Integer> group : byCategoryCount.values()) {
      latest = latest.stirred(group, share, random);
    }
    Permutation moves = latest;
    return row -> new Row(moved(row.features(), moves), row.labels(), row.weight(), row.cells());
  }

  private static Features moved(Features x, Permutation moves) {
    long[] targetsAndPlaces = new long[x.size() + x.missing().length];
    for (int p = 0; p < targetsAndPlaces.length; p++) {
      int feature = p < x.size() ? x.index(p) : x.missing()[p - x.size()];
      targetsAndPlaces[p] = (long) moves.of(feature) << 32 | p;
    }
    Arrays.sort(targetsAndPlaces);
    Features.Builder moved = new Features.Builder(x.size());
    for (long entry : targetsAndPlaces) {
      int p = (int) entry;
      moved.add((int) (entry >>> 32), p < x.size() ? x.value(p) : Double.NaN);
    }
    return moved.build();
  }
}

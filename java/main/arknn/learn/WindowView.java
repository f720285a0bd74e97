package arknn.learn;

import arknn.data.Row;
import arknn.learn.OwnLearner.Exemplar;
import arknn.learn.OwnLearner.Neighbour;
import arknn.search.ranked.DistanceWindow;
import arknn.search.ranked.QueryOrder;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Shows the rows of a window as {@link OwnLearner#window} and {@link OwnLearner#explain} return
 * them.
 *
 * @param trained the number of rows trained on, from which arrivals count
 */
public record WindowView(String memory, DistanceWindow rows, long trained) {
  public List<Exemplar> all() {
    return IntStream.range(0, rows.size()).mapToObj(this::exemplar).toList();
  }

  /** The first {@code count} of a ranking, or all that it has. */
  public List<Neighbour> nearest(QueryOrder ranking, int count) {
    return IntStream.range(0, Math.min(count, ranking.size()))
        .mapToObj(rank -> neighbour(ranking, rank))
        .toList();
  }

  public Neighbour neighbour(QueryOrder ranking, int rank) {
    return new Neighbour(exemplar(ranking.position(rank)), ranking.distance(rank));
  }

  private Exemplar exemplar(int position) {
    Row row = rows.row(position);
    long age = trained - 1 - rows.arrival(position);
    return new Exemplar(memory, age, row.weight(), row.features(), row.labels());
  }
}

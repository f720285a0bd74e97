package arknn.search.ranked;

/** Some of a window's positions, nearest first. */
public interface NeighbourOrder {
  int size();

  int position(int rank);
}

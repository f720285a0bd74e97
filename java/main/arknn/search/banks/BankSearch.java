package arknn.search.banks;

import arknn.search.Nearest;
import arknn.search.Shortlist;

/**
 * The k vectors nearest to the query, in no order, from one list or from two read as one. Exact
 * distances are taken only when the scores leave the choice open.
 */
public final class BankSearch {
  private final Shortlist shortlist = new Shortlist();
  private final Nearest nearest;
  private float[] scores = {};
  private float[] secondScores = {};
  private int split; // Ids from here on stand for the second list's slots.

  public BankSearch(int k) {
    nearest = new Nearest(k);
  }

  /** Searches lists that are not empty; {@code second} may be null. */
  public void find(Bank first, Bank second) {
    split = first.limit();
    int limit = split + (second == null ? 0 : second.limit());
    if (scores.length < limit) {
      scores = new float[first.capacity() + (second == null ? 0 : second.capacity())];
      secondScores = new float[scores.length];
    }
    double error = first.score(scores);
    if (second != null) {
      error = Math.max(error, second.score(secondScores));
      System.arraycopy(secondScores, 0, scores, split, second.limit());
    }
    nearest.clear();
    if (error == Double.POSITIVE_INFINITY) {
      for (int id = 0; id < limit; id++) {
        if (id < first.size() || (id >= split && id - split < second.size())) {
          rank(id, first, second);
        }
      }
      return;
    }
    shortlist.select(scores, limit, nearest.k(), error);
    for (int i = 0; i < shortlist.size(); i++) {
      if (shortlist.size() > nearest.k()) {
        rank(shortlist.slot(i), first, second);
      } else {
        nearest.offer(shortlist.slot(i), 0, i);
      }
    }
  }

  private void rank(int id, Bank first, Bank second) {
    if (id < split) {
      nearest.offer(id, first.distanceTo(id), first.order(id));
    } else {
      nearest.offer(id, second.distanceTo(id - split), (long) split + second.order(id - split));
    }
  }

  public int k() {
    return nearest.k();
  }

  public int size() {
    return nearest.size();
  }

  public boolean isInFirst(int i) {
    return nearest.id(i) < split;
  }

  public int slot(int i) {
    return isInFirst(i) ? nearest.id(i) : nearest.id(i) - split;
  }
}

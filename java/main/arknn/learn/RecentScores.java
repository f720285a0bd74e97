package arknn.learn;

import arknn.state.Archive;
import java.util.Arrays;

/** The recent row scores of one memory, by which a learner decides how far to trust it. */
public final class RecentScores {
  private final double prior;
  private double[] scores = {};
  private int size;
  private double sum;

  /** No scores yet; {@code prior} is where their sum starts. */
  public RecentScores(double prior) {
    this.prior = prior;
    sum = prior;
  }

  public void add(double score) {
    if (size == scores.length) {
      scores = Arrays.copyOf(scores, 2 * size + 16);
    }
    scores[size++] = score;
    sum += score;
  }

  public int size() {
    return size;
  }

  public double sum() {
    return sum;
  }

  public double mean() {
    return sum / size;
  }

  /** The sum is made afresh: subtracting would round differently, and so break ties differently. */
  public void keepNewest(int count) {
    int kept = Math.min(size, count);
    System.arraycopy(scores, size - kept, scores, 0, kept);
    size = kept;
    sum = prior;
    for (int i = 0; i < size; i++) {
      sum += scores[i];
    }
  }

  public void persist(Archive archive) {
    double[] saved = archive.doubles(Arrays.copyOf(scores, size));
    for (int i = 0; archive.isLoading() && i < saved.length; i++) {
      add(saved[i]);
    }
  }
}

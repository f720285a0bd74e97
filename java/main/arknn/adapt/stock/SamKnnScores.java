package arknn.adapt.stock;

import com.yahoo.labs.samoa.instances.Instance;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import moa.classifiers.lazy.SAMkNN;

/**
 * MOA's SAMkNN scores its three memories against the row's class while it predicts. A blanked class
 * would count as three misses, so those scores are taken back.
 */
final class SamKnnScores {
  private static final List<Field> HISTORIES =
      PrivateFields.all(SAMkNN.class, "stmHistory ltmHistory cmHistory");

  private SamKnnScores() {}

  static double[] votesWithoutScoring(SAMkNN sam, Instance blanked) {
    List<List<?>> histories = new ArrayList<>();
    for (Field field : HISTORIES) {
      histories.add((List<?>) PrivateFields.get(field, sam));
    }
    int[] lengths = histories.stream().mapToInt(List::size).toArray();
    double[] votes = sam.getVotesForInstance(blanked);
    for (int i = 0; i < lengths.length; i++) {
      histories.get(i).subList(lengths[i], histories.get(i).size()).clear();
    }
    return votes;
  }
}

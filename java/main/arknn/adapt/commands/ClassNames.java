package arknn.adapt.commands;

import arknn.data.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import moa.classifiers.Classifier;
import moa.classifiers.MultiClassClassifier;
import moa.learners.Learner;

/** Finds the class that a word of a command names, or says what may have been meant. */
final class ClassNames {
  private static final String LEARNERS = "moa.classifiers.";
  private static final List<String> LEARNER_PACKAGES =
      List.of("trees", "meta", "bayes", "functions", "lazy", "drift", "multilabel.trees");

  private ClassNames() {}

  /** A short name in any case, or a name as MOA takes it. */
  static Class<?> find(String name, Class<?> type, Map<String, String> shortNames) {
    // The type of EvaluatePrequential's learner is a bare marker interface.
    boolean wantsLearner =
        Learner.class.isAssignableFrom(type) || type == MultiClassClassifier.class;
    if (wantsLearner) {
      for (Map.Entry<String, String> entry : shortNames.entrySet()) {
        if (entry.getKey().equalsIgnoreCase(name)) {
          String[] classes = entry.getValue().split(",", -1);
          String chosen = classes[type == MultiClassClassifier.class ? classes.length - 1 : 0];
          return find(chosen, Classifier.class, Map.of());
        }
      }
    }
    for (String prefix : List.of("", type.getPackageName() + ".", "moa.tasks.", LEARNERS)) {
      Class<?> found = load(prefix + name);
      if (found != null) {
        return found;
      }
    }
    String hint = wantsLearner ? hint(name, shortNames.keySet()) : "";
    throw new BadInputException("nothing is named '" + name + "'" + hint);
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, ClassNames.class.getClassLoader());
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  private static String hint(String name, Set<String> shortNames) {
    String bare = name.substring(name.lastIndexOf('.') + 1);
    List<String> guesses = new ArrayList<>();
    for (String place : LEARNER_PACKAGES) {
      if (load(LEARNERS + place + "." + bare) != null) {
        guesses.add(place + "." + bare);
      }
    }
    String typed = bare.toLowerCase(Locale.ROOT);
    shortNames.stream()
        .filter(known -> edits(typed, known) <= Math.max(1, known.length() / 2))
        .sorted(Comparator.comparingInt(known -> edits(typed, known)))
        .limit(3)
        .forEach(guesses::add);
    if (!guesses.isEmpty()) {
      return "; did you mean " + String.join(" or ", guesses) + "?";
    }
    return shortNames.isEmpty() ? "" : "; the short names are " + String.join(", ", shortNames);
  }

  /** Levenshtein's distance from a word in lower case, ignoring the other's case. */
  private static int edits(String typed, String known) {
    String word = known.toLowerCase(Locale.ROOT);
    int[] row = new int[word.length() + 1];
    for (int i = 0; i <= typed.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int above = row[j];
        int change = i > 0 && typed.charAt(i - 1) == word.charAt(j - 1) ? 0 : 1;
        row[j] = i == 0 ? j : Math.min(diagonal + change, Math.min(above, row[j - 1]) + 1);
        diagonal = above;
      }
    }
    return row[word.length()];
  }
}

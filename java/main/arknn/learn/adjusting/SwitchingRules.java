package arknn.learn.adjusting;

/**
 * The options of a {@link MLSAkNNLearner}.
 *
 * @param penalty a row leaves once its errors exceed this many times the number of labels
 * @param historySize the number of recent rows by which each label's k is chosen
 */
public record SwitchingRules(WindowRules window, double penalty, int historySize) {}

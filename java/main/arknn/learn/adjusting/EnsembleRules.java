package arknn.learn.adjusting;

import arknn.learn.ErrorMonitor;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * The options of a {@link AESAKNNSLearner}.
 *
 * @param featureShare the mean share of the features that a member sees
 * @param reserveRows the number of rows for which a reserve trains before it may take over
 * @param bagWeight draws the weight with which a member stores a row; 0 leaves it out
 */
public record EnsembleRules(
    SwitchingRules member,
    double featureShare,
    int size,
    int reserveRows,
    Supplier<ErrorMonitor> monitors,
    ToIntFunction<Random> bagWeight) {}

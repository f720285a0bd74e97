/**
 * ARkNNPlus. Start at {@code ARkNNPlusLearner}, where a row passes through:
 *
 * <ol>
 *   <li>{@code Evidence}, in which the {@code Scaler} makes it a point, and the experts are asked:
 *       the neighbours in the {@code Memory} and the {@code ThresholdTree}, through a {@code
 *       Ballot}; the {@code LinearExpert}; the {@code Cues}; and the labels' {@code Names};
 *   <li>the {@code Question}, which keeps the labels that they nominate, and their {@code Signals},
 *       to which the {@code Trends} are added if the row's lag is known;
 *   <li>a {@code Judge}, whose {@code LabelModel} gives each label a probability, and whose {@code
 *       LabelsetModel} and {@code Chooser} pick, of the {@code Candidates}, the labelset that
 *       serves the {@code Goal} best.
 * </ol>
 *
 * <p>{@code DriftAlarm}, {@code Ageing} and {@code Runs} watch the stream as a whole.
 */
package arknn.learn.plus;

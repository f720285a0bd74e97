/**
 * ARkNNPlus. Start at {@code StackedKnn}, where a row passes through:
 *
 * <ol>
 *   <li>{@code Encoder}, which makes it a unit {@code Point};
 *   <li>three experts: {@code SimilarityWindow} with its {@code Ballot}, {@code LinearExpert} and
 *       {@code Trends};
 *   <li>{@code LabelModel}, for each label's probability;
 *   <li>{@code LabelsetModel}, for the chance of each of the {@code Candidates};
 *   <li>{@code Chooser}, for the labelset that serves the {@code Goal} best.
 * </ol>
 */
package arknn.learn.plus;

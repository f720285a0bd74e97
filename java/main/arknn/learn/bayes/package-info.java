/** MLkNN. Start at {@code MLkNNLearner}. */
package arknn.learn.bayes;

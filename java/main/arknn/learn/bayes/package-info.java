/** MLkNN. Start at {@code BayesKnn}. */
package arknn.learn.bayes;

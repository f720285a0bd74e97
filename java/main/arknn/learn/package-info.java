/**
 * The {@link arknn.learn.OwnLearner} contract, and the few parts that several families of learners
 * share. Each family has a package below.
 */
package arknn.learn;

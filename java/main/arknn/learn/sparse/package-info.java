/** Lets a learner with arrays by feature serve data of any width. Start at {@code Renumbered}. */
package arknn.learn.sparse;

/**
 * Projections to a few dimensions. A {@code Projection} goes in front of a search as a {@code
 * ProjectedWindow} (CSkNN, HTkNN, PCAkNN), or of any learner as a {@code ProjectedLearner}.
 */
package arknn.learn.project;

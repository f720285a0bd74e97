/** The Euclidean distance to every row, in order: for the self-adjusting learners and MLkNN. */
package arknn.search.ranked;

/** The few nearest of the latest rows, under their own ranges: for the single-label learners. */
package arknn.search.sliding;

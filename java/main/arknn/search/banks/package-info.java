/**
 * Exact search in the many short lists of OMK and ODM. A {@code QueryMetric} holds the query and
 * its distance, each {@code Bank} scores its vectors in floats, and a {@code BankSearch} settles
 * close calls by the formula. All banks share one metric, so a query is prepared once.
 */
package arknn.search.banks;

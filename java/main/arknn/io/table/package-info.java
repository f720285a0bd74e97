/**
 * What every source yields: a {@link arknn.io.table.Table} of named columns. A source interprets
 * nothing; {@code arknn.io.plan} decides what the columns are.
 */
package arknn.io.table;

/**
 * Drift with known change points, made from any source. Start at {@link arknn.drift.Drifted}, which
 * applies a {@link arknn.drift.Drift} at the rows that a {@link arknn.drift.Timing} gives.
 */
package arknn.drift;

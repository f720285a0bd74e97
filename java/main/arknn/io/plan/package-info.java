/**
 * The one way from a table's cells to a learner's rows. Start at {@link arknn.io.plan.Plan}, which
 * says what each column is and is saved with a model, and {@link arknn.io.plan.Encoder}, which
 * applies it.
 *
 * <p>Every guess is made from the rows so far, one row at a time, so no result depends on where a
 * batch ends. A guess that changes only ever leads to new features, which a growing learner cannot
 * see until it is trained on them. That is why a row that is only predicted, and adds nothing to
 * the plan, gets the same answer as one that a stream has read ahead.
 */
package arknn.io.plan;

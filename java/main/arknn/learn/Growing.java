package arknn.learn;

/**
 * A learner whose {@link arknn.data.Shape} may gain features and labels between any two calls.
 *
 * <p>Its answers do not depend on when the shape grew. A feature that no trained row has had
 * changes no forecast, and a label that none has had scores 0 and changes no other score. So a
 * reader may encode rows ahead of the learner without leaking anything.
 */
public interface Growing {}

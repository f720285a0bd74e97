package arknn.eval;

/**
 * How a prequential run goes.
 *
 * @param limit the most rows to read
 * @param unscored the first rows, whose scores are kept apart
 * @param every the rows between points of the curve; 0 starts at 100 and thins a long curve
 * @param window the rows of the sliding view
 * @param alpha the fading factor of the faded view
 * @param labelledFraction the chance that a row's labels arrive at all
 * @param seed decides which labels arrive, and when
 */
public record Protocol(
    long limit,
    long unscored,
    int every,
    int window,
    double alpha,
    Delay delay,
    double labelledFraction,
    long seed) {}

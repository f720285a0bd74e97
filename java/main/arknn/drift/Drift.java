package arknn.drift;

import arknn.data.Row;
import java.util.Random;

/**
 * A kind of drift. It makes each new concept from the rows that it has observed, never from the
 * stream's schema alone, which may already hold the features and labels of later rows.
 */
public interface Drift {
  /** What becomes of the source's rows while a concept lasts. */
  interface Concept {
    /** The changed row, or null to leave it out. */
    Row apply(Row row);
  }

  /** Takes each of the source's rows in turn. */
  void observe(Row row);

  /** A concept that differs from the last one, or a refusal that says why there can be none. */
  Concept next(Random random);
}

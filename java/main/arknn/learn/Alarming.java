package arknn.learn;

/** A learner that scores its own forecasts as it trains, and notices when they get worse. */
public interface Alarming {
  /** How many times it has noticed drift. */
  long alarms();

  /** Its accuracy on the rows that it has lately trained on; NaN before the first. */
  double runningAccuracy();
}

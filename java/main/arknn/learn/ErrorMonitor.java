package arknn.learn;

import arknn.state.Archive;

/** Estimates the recent rate of errors, and says when it has changed. */
public interface ErrorMonitor {
  /** Takes one outcome; returns whether the rate has changed. */
  boolean observe(boolean wrong);

  /** NaN before the first outcome. */
  double rate();

  void persist(Archive archive);
}

package arknn.adapt.stock;

import arknn.learn.ErrorMonitor;
import arknn.state.Archive;
import moa.classifiers.core.driftdetection.ADWIN;

/** MOA's {@link ADWIN} as a monitor of errors. */
public final class AdwinMonitor implements ErrorMonitor {
  private ADWIN adwin;

  public AdwinMonitor() {
    this(ADWIN.DELTA);
  }

  public AdwinMonitor(double delta) {
    adwin = new ADWIN(delta);
  }

  @Override
  public boolean observe(boolean wrong) {
    return adwin.setInput(wrong ? 1 : 0);
  }

  @Override
  public double rate() {
    return adwin.getEstimation();
  }

  @Override
  public void persist(Archive archive) {
    adwin = Adwins.persist(archive, adwin);
  }
}

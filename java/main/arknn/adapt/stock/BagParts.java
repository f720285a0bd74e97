package arknn.adapt.stock;

import arknn.data.Shape;
import arknn.learn.ErrorMonitor;
import arknn.learn.Learner;
import arknn.learn.bagging.LeveragedBag;
import java.util.Random;
import moa.core.MiscUtils;

/** Gives a {@link LeveragedBag} members made by a MOA command, and MOA's ADWIN and Poisson draw. */
public record BagParts(String member, Shape shape, double delta) implements LeveragedBag.Parts {
  @Override
  public Learner newMember(int seed) {
    return InnerLearners.of(member, shape, seed);
  }

  @Override
  public ErrorMonitor newMonitor() {
    return new AdwinMonitor(delta);
  }

  @Override
  public int poisson(double mean, Random random) {
    return MiscUtils.poisson(mean, random);
  }
}

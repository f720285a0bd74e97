package arknn.drift;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Where each feature or label goes, immutable. Those that it has not moved stay in place. */
final class Permutation {
  static final Permutation IDENTITY = new Permutation(new int[0]);

  private final int[] targets;

  private Permutation(int[] targets) {
    this.targets = targets;
  }

  int of(int index) {
    return index < targets.length ? targets[index] : index;
  }

  /** This, but with a share of these indices, at least two, each taking another's target. */
  Permutation stirred(Collection<Integer> indices, double share, Random random) {
    List<Integer> chosen = someOf(indices, share, random);
    int[] stirred = new int[Math.max(targets.length, Collections.max(chosen) + 1)];
    for (int index = 0; index < stirred.length; index++) {
      stirred[index] = of(index);
    }
    for (int i = 0; i < chosen.size(); i++) {
      stirred[chosen.get(i)] = of(chosen.get((i + 1) % chosen.size()));
    }
    return new Permutation(stirred);
  }

  /** A share of two or more indices, but at least two, in random order. */
  static List<Integer> someOf(Collection<Integer> indices, double share, Random random) {
    List<Integer> all = new ArrayList<>(indices);
    Collections.shuffle(all, random);
    return all.subList(0, (int) Math.max(2, Math.round(share * all.size())));
  }
}

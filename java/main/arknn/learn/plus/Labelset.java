package arknn.learn.plus;

import arknn.data.Bits;
import arknn.data.Labels;

/** A row's labels, in the forms that voting needs. */
final class Labelset {
  final Labels labels;
  final int[] members;
  final boolean complete;

  /** The sum of its members' keys. Sets are taken to be equal if their keys are. */
  final long key;

  Labelset(Labels labels) {
    this.labels = labels;
    complete = labels.knownCount() == labels.count();
    members = new int[Bits.count(labels.present())];
    long sum = 0;
    for (int i = 0, label = -1; i < members.length; i++) {
      label = Bits.next(labels.present(), label + 1);
      members[i] = label;
      sum += key(label);
    }
    key = sum;
  }

  static long key(int label) {
    long mixed = (label + 1) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ mixed >>> 30) * 0xBF58476D1CE4E5B9L;
    return (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
  }
}

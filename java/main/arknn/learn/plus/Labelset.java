package arknn.learn.plus;

import arknn.data.Bits;
import arknn.data.Labels;
import java.util.stream.IntStream;

/**
 * A row's labels, by the learner's own numbers: labels are numbered as they first occur, so those
 * that never do cost nothing.
 */
final class Labelset {
  private static final int[] NONE = {};

  final Labels labels;
  final int[] members;

  /** Of the labels that had a number at the time, those that are missing. */
  final int[] unknown;

  final boolean complete;

  /** The sum of its members' keys. Sets are taken to be equal if their keys are. */
  final long key;

  /** Numbers any new labels. */
  Labelset(Labels labels, Numbering numbering) {
    this(labels, numbering, null);
  }

  Labelset(Labels labels, Numbering numbering, int[] unknown) {
    this.labels = labels;
    complete = labels.knownCount() == labels.count();
    members = new int[Bits.count(labels.present())];
    long sum = 0;
    for (int i = 0, label = -1; i < members.length; i++) {
      label = Bits.next(labels.present(), label + 1);
      members[i] = numbering.add(label);
      sum += key(members[i]);
    }
    key = sum;
    this.unknown = complete ? NONE : unknown != null ? unknown : missing(labels, numbering);
  }

  private static int[] missing(Labels labels, Numbering numbering) {
    return IntStream.range(0, numbering.size())
        .filter(label -> !labels.isKnown((int) numbering.key(label)))
        .toArray();
  }

  static long key(int label) {
    long mixed = (label + 1) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ mixed >>> 30) * 0xBF58476D1CE4E5B9L;
    return (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
  }

  boolean has(int label) {
    for (int member : members) {
      if (member == label) {
        return true;
      }
    }
    return false;
  }

  /** The labels in both sets over those in either. */
  float agreement(Labelset other) {
    if (key == other.key) {
      return 1;
    }
    int both = 0;
    for (int member : members) {
      both += other.has(member) ? 1 : 0;
    }
    return both / (float) (members.length + other.members.length - both);
  }
}

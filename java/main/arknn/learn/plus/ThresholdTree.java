package arknn.learn.plus;

import arknn.search.linked.Point;
import arknn.state.Archive;
import java.util.Arrays;

/**
 * A decision tree, for labels that follow from thresholds on a few columns. It is grown anew from
 * the stored rows now and then. A leaf holds only the arrivals of its newest rows, which vote as
 * neighbours do; so it follows a drift between two growths, and a forgotten row leaves it at once.
 */
final class ThresholdTree {
  static final int LEAF_ROWS = 24;

  // By node. The children of a node are adjacent, the one for low values first.
  private int[] inputs = {}; // A place of the dense part, or the complement of a sparse column.
  private float[] thresholds = {};
  private int[] children = {}; // For a leaf, the complement of its number.
  private int nodeCount;

  // For each leaf, the number of rows that have come, and then a ring of their arrivals.
  private int[] leaves = {};
  private int leafCount;

  /** Leaves nothing but a root, which is yet to be made a leaf or split. */
  void clear() {
    nodeCount = 0;
    leafCount = 0;
    addNodes(1);
  }

  private int addNodes(int count) {
    if (nodeCount + count > inputs.length) {
      inputs = Arrays.copyOf(inputs, 2 * (nodeCount + count));
      thresholds = Arrays.copyOf(thresholds, inputs.length);
      children = Arrays.copyOf(children, inputs.length);
    }
    nodeCount += count;
    return nodeCount - count;
  }

  /** Returns the first child. */
  int split(int node, int input, float threshold) {
    int first = addNodes(2);
    inputs[node] = input;
    thresholds[node] = threshold;
    children[node] = first;
    return first;
  }

  /** Returns the leaf's number. */
  int makeLeaf(int node) {
    int at = (LEAF_ROWS + 1) * leafCount;
    if (at == leaves.length) {
      leaves = Arrays.copyOf(leaves, 2 * at + LEAF_ROWS + 1);
    }
    leaves[at] = 0;
    children[node] = ~leafCount;
    return leafCount++;
  }

  /** A tree without a split says nothing. */
  boolean isEmpty() {
    return nodeCount <= 1;
  }

  int leafOf(Point x) {
    int node = 0;
    while (children[node] >= 0) {
      node = children[node] + (value(x, inputs[node]) > thresholds[node] ? 1 : 0);
    }
    return ~children[node];
  }

  private static float value(Point x, int input) {
    if (input >= 0) {
      return x.dense[input];
    }
    for (int p = 0; p < x.size; p++) {
      if (x.columns[p] == ~input) {
        return x.values[p];
      }
    }
    return 0;
  }

  /** Arrivals may wrap round, as only their differences are used. */
  void enter(int leaf, long arrival) {
    int at = (LEAF_ROWS + 1) * leaf;
    leaves[at + 1 + leaves[at]++ % LEAF_ROWS] = (int) arrival;
  }

  /** Lets the rows of a point's leaf vote, but for the newest {@code hidden} of all rows. */
  void poll(Point x, Memory memory, int hidden, Ballot ballot) {
    int at = (LEAF_ROWS + 1) * leafOf(x);
    for (int i = 0; i < Math.min(LEAF_ROWS, leaves[at]); i++) {
      int age = (int) memory.rows() - 1 - leaves[at + 1 + i];
      if (age >= hidden) {
        ballot.castInLeaf(age);
      }
    }
  }

  void persist(Archive archive) {
    inputs = archive.ints(inputs);
    thresholds = archive.floats(thresholds);
    children = archive.ints(children);
    nodeCount = archive.integer(nodeCount);
    leaves = archive.ints(leaves);
    leafCount = archive.integer(leafCount);
  }
}

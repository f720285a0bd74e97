package arknn.learn.control;

import arknn.data.Bits;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.state.Archive;

/** Repeats the last row's labelset. A label that is missing there keeps its last known value. */
public final class PreviousLabelset extends Control {
  private long[] previous;

  public PreviousLabelset(int labelCount) {
    previous = new long[Bits.words(labelCount)];
  }

  @Override
  long[] answer() {
    return previous;
  }

  @Override
  public void train(Row row) {
    Labels y = row.labels();
    for (int word = 0; word < previous.length; word++) {
      previous[word] = y.present()[word] | (previous[word] & y.missingWord(word));
    }
  }

  @Override
  public void persist(Archive archive) {
    previous = archive.longs(previous);
  }
}

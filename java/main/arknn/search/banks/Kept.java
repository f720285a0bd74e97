package arknn.search.banks;

import arknn.data.Features;
import arknn.data.Labels;
import arknn.state.Bytes;

/**
 * A stored row, which the window and one other list may share.
 *
 * @param arrival the number of rows trained on before it
 */
public record Kept(Features features, Labels labels, long arrival) {
  public long byteSize() {
    return Bytes.object(16) + features.byteSize() + labels.byteSize();
  }
}

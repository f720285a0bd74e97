package arknn.search.banks;

import arknn.data.Features;
import arknn.data.Labels;

/**
 * A stored row, which the window and one other list may share.
 *
 * @param arrival the number of rows trained on before it
 */
public record StoredRow(Features features, Labels labels, long arrival) {}

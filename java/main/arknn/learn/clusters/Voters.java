package arknn.learn.clusters;

import arknn.data.Labels;
import arknn.learn.LabelCounts;
import arknn.search.banks.BankSearch;
import arknn.search.banks.RowBank;
import arknn.search.banks.StoredRow;
import java.util.Arrays;

/** The rows that a search found. Their votes are shares of all k, even if fewer were found. */
final class Voters {
  private final BankSearch search;
  private final LabelCounts counts;
  private StoredRow[] rows = {};

  Voters(int k, int labelCount) {
    search = new BankSearch(k);
    counts = new LabelCounts(labelCount);
  }

  /** Takes the query's neighbours in the first list followed by the second, which may be null. */
  void elect(RowBank first, RowBank second) {
    counts.clear();
    if (first.size() == 0) {
      return;
    }
    search.find(first, second);
    if (rows.length < search.size()) {
      rows = Arrays.copyOf(rows, search.size());
    }
    for (int i = 0; i < search.size(); i++) {
      rows[i] = (search.isInFirst(i) ? first : second).row(search.slot(i));
      counts.add(rows[i].labels().present());
    }
  }

  int size() {
    return counts.voters();
  }

  StoredRow row(int i) {
    return rows[i];
  }

  boolean isInFirst(int i) {
    return search.isInFirst(i);
  }

  /** The labels that have a vote. The caller must not change the set. */
  long[] held() {
    return counts.held();
  }

  double share(int label) {
    return counts.of(label) / (double) search.k();
  }

  /** The Jaccard index of the labels with half the votes and the true ones; 1 if both are empty. */
  double accuracy(Labels truth) {
    long[] chosen = counts.halfOf(search.k());
    int both = 0;
    int either = 0;
    for (int word = 0; word < chosen.length; word++) {
      both += Long.bitCount(chosen[word] & truth.present()[word]);
      either += Long.bitCount(chosen[word] | truth.present()[word]);
    }
    return either == 0 ? 1 : both / (double) either;
  }
}

package arknn.learn.plus;

import arknn.data.Features;
import arknn.data.Shape;
import arknn.state.Archive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the labels whose own names occur in a row's text, and knows how often that has meant the
 * label. It is the only evidence that a tag needs no examples for, so it serves the rare ones.
 */
final class Names {
  private static final float LEAST_SHARE = 0.3f;
  private static final float POOLED_WEIGHT = 1.5f;
  private static final float NOMINATION = 7;

  /** A label's name in one text column. */
  private static final class Spelling {
    final int label;
    final int textColumn;
    final int[] words;
    float found; // For the present row, the rarities of the words that it has; then their share.

    Spelling(int label, int textColumn, int[] words) {
      this.label = label;
      this.textColumn = textColumn;
      this.words = words;
    }
  }

  private final Shape shape;
  private final Scaler scaler;
  private final Numbering labelNumbers;
  private int textColumns;
  private int columnsSeen;
  private int labelsIndexed;
  private final BitSet inSomeName = new BitSet(); // By feature. It spares most words a search.
  private Numbering words = new Numbering();
  private final List<List<Spelling>> spellingsByWord = new ArrayList<>();

  // How often a name occurred, and how often with its label: for each spelling, and each column.
  private final Numbering tallied = new Numbering();
  private float[] tallies = {};

  private final List<Spelling> matches = new ArrayList<>();
  private float[] named = {};
  private float[] meanings = {};

  Names(Shape shape, Scaler scaler, Numbering labelNumbers) {
    this.shape = shape;
    this.scaler = scaler;
    this.labelNumbers = labelNumbers;
  }

  /** Takes in the labels and text columns that have been trained on since the last call. */
  void widen() {
    for (; columnsSeen < scaler.columnCount(); columnsSeen++) {
      if (scaler.isWord(columnsSeen)
          && shape.textColumn(scaler.feature(columnsSeen)) >= textColumns) {
        textColumns = shape.textColumn(scaler.feature(columnsSeen)) + 1;
        dropIndex();
      }
    }
    if (labelNumbers.size() > named.length) {
      named = Arrays.copyOf(named, 2 * labelNumbers.size());
      meanings = Arrays.copyOf(meanings, named.length);
    }
    for (; labelsIndexed < labelNumbers.size(); labelsIndexed++) {
      int[][] byColumn = shape.spelling((int) labelNumbers.key(labelsIndexed));
      for (int column = 0; column < Math.min(textColumns, byColumn.length); column++) {
        index(new Spelling(labelsIndexed, column, byColumn[column]));
      }
    }
  }

  private void dropIndex() {
    labelsIndexed = 0;
    words = new Numbering();
    spellingsByWord.clear();
  }

  /** Follows the scaler after it has numbered its columns anew. */
  void renumber() {
    columnsSeen = scaler.columnCount();
  }

  private void index(Spelling spelling) {
    for (int word : spelling.words) {
      if (words.add(word) == spellingsByWord.size()) {
        spellingsByWord.add(new ArrayList<>(1));
      }
      spellingsByWord.get(words.find(word)).add(spelling);
      inSomeName.set(word);
    }
  }

  /** Looks for names among a row's words, whether or not those have been trained on. */
  void read(Features x) {
    for (Spelling match : matches) {
      match.found = 0;
      named[match.label] = 0;
      meanings[match.label] = 0;
    }
    matches.clear();
    for (int p = 0; words.size() > 0 && p < x.size(); p++) {
      int word = inSomeName.get(x.index(p)) ? words.find(x.index(p)) : Numbering.ABSENT;
      for (int i = 0; word != Numbering.ABSENT && i < spellingsByWord.get(word).size(); i++) {
        Spelling spelling = spellingsByWord.get(word).get(i);
        if (spelling.found == 0) {
          matches.add(spelling);
        }
        spelling.found += scaler.rarityOf(x.index(p));
      }
    }
    for (Spelling match : matches) {
      match.found /= rarity(match);
      if (match.found >= LEAST_SHARE) {
        int label = match.label;
        named[label] = Math.max(named[label], match.found * match.found);
        meanings[label] += (1 - meanings[label]) * meaning(match);
      }
    }
  }

  private float rarity(Spelling spelling) {
    float sum = 0;
    for (int word : spelling.words) {
      sum += scaler.rarityOf(word);
    }
    return sum;
  }

  private float meaning(Spelling match) {
    return hitRate(ownKey(match), hitRate(pooledKey(match), 0.2f));
  }

  /** Whole names and parts of names are tallied apart, and so is each text column. */
  private static long pooledKey(Spelling match) {
    return 2L * match.textColumn + (match.found > 0.99f ? 1 : 0);
  }

  private static long ownKey(Spelling match) {
    return (match.label + 1L) << 32 | pooledKey(match);
  }

  private float hitRate(long key, float otherwise) {
    int at = 2 * tallied.find(key);
    return at < 0
        ? otherwise
        : (tallies[at + 1] + POOLED_WEIGHT * otherwise) / (tallies[at] + POOLED_WEIGHT);
  }

  /** The square of the greatest share of a label's name that any text column has. */
  float named(int label) {
    return named[label];
  }

  /** The root of how often such an occurrence of its name has meant the label. */
  float meaning(int label) {
    return Curves.sqrt(meanings[label]);
  }

  void nominate(Question question) {
    for (Spelling match : matches) {
      if (match.found >= LEAST_SHARE) {
        question.nominate(match.label, NOMINATION * Curves.sqrt(meaning(match)));
      }
    }
  }

  /** Counts the row last read as it comes (1) or is forgotten (-1). */
  void learn(Labelset truth, int change) {
    for (Spelling match : matches) {
      if (match.found >= LEAST_SHARE && truth.labels.isKnown((int) labelNumbers.key(match.label))) {
        boolean hit = truth.has(match.label);
        tally(ownKey(match), hit, change);
        tally(pooledKey(match), hit, change);
      }
    }
  }

  private void tally(long key, boolean hit, int change) {
    int at = 2 * tallied.add(key);
    if (at == tallies.length) {
      tallies = Arrays.copyOf(tallies, 2 * at + 16);
    }
    // Halving keeps the counts where floats can still count, and lets the rate drift.
    float keep = tallies[at] > 1000 ? 0.5f : 1;
    tallies[at] = Math.max(0, keep * tallies[at] + change);
    tallies[at + 1] =
        Math.min(tallies[at], Math.max(0, keep * tallies[at + 1] + (hit ? change : 0)));
  }

  void persist(Archive archive) {
    textColumns = archive.integer(textColumns);
    tallied.persist(archive);
    tallies = archive.floats(tallies);
  }
}
